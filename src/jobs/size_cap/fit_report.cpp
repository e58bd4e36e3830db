#include "jobs/size_cap/fit_report.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "jobs/byte_count.h"
#include "jobs/size_cap/quality_cost.h"
#include "media/write/stored_rate.h"

namespace retrofx::jobs::fit {
namespace {

struct Concession {
    std::string key;
    json::Value from;
    json::Value to;
    std::string words;
};

double stored_fps(const Brief& brief, int stride) {
    return media::stored_fps(brief.coder.format, brief.fps_at(stride));
}

std::vector<Concession> concessions_of(const Account& account) {
    const Brief& brief = account.brief;
    const Choice& choice = account.found.choice;
    const Choice& asked = brief.asked;
    std::vector<Concession> all;
    if (choice.size != asked.size) {
        all.push_back(
            {"size", json::Array{asked.size.width, asked.size.height},
             json::Array{choice.size.width, choice.size.height},
             fmt::format("size {} to {}", to_string(asked.size), to_string(choice.size))});
    }
    if (choice.stride != 1) {
        const double from = stored_fps(brief, 1);
        const double to = stored_fps(brief, choice.stride);
        if (to < from) {
            all.push_back(
                {"fps", from, to, fmt::format("{:.4g} to {:.4g} frames a second", from, to)});
        }
    }
    if (choice.quality < asked.quality && !account.content.is_lossless) {
        all.push_back({"quality", asked.quality, choice.quality,
                       fmt::format("quality {:.4g} to {:.4g}", asked.quality, choice.quality)});
    }
    if (choice.sound_kbps) {
        all.push_back({"sound_kbps",
                       {},
                       *choice.sound_kbps,
                       fmt::format("sound to {} kbit/s", *choice.sound_kbps)});
    }
    return all;
}

std::string name_of(const Limits& limits) {
    if (!limits.bytes) return limits.destination + "'s limits";
    std::string cap = in_units(*limits.bytes);
    if (limits.destination.empty()) return cap;
    if (limits.bytes_are_users) return fmt::format("{} and {}'s limits", cap, limits.destination);
    return fmt::format("{} for {}", cap, limits.destination);
}

/// Whether the cap on bytes had a part in the choice, or only a destination's other limits did.
bool is_held_by_cap(const Account& account) {
    const std::optional<std::int64_t> cap = account.brief.limits.bytes;
    return cap && std::ranges::any_of(account.found.trials,
                                      [&](const Trial& trial) { return trial.bytes > *cap / 2; });
}

/// What made the fitter give something up.
std::string cause_of(const Account& account) {
    const Limits& limits = account.brief.limits;
    return is_held_by_cap(account) || limits.destination.empty() ? name_of(limits)
                                                                 : limits.destination + "'s limits";
}

/// The flag that shortens the clip. --duration outranks --trim.
const char* length_flag(const Brief& brief) {
    return brief.length_is_fixed ? "--duration" : "--trim";
}

/// Whether the destination's limit on the frame rate allows none higher than the stride's.
bool is_at_max_rate(const Brief& brief, int stride) {
    return !is_within(brief.fps_at(stride - 1).value(), brief.limits.fps);
}

}  // namespace

std::string Account::summary() const {
    std::vector<std::string> parts;
    for (const Concession& each : concessions_of(*this)) parts.push_back(each.words);
    if (parts.empty()) return fmt::format("fits {}, with nothing given up", name_of(brief.limits));
    return fmt::format("fits {} by lowering {}", cause_of(*this), join(parts, ", "));
}

std::vector<std::string> Account::warnings(const std::string& output_name) const {
    const Choice& choice = found.choice;
    const double fps = stored_fps(brief, choice.stride);
    const std::string limit = cause_of(*this);
    std::vector<std::string> all;
    if (brief.limits.size && brief.asked.size != brief.limits.size) {
        all.push_back(fmt::format("{} asks for {}, and --size takes its place",
                                  brief.limits.destination, to_string(*brief.limits.size)));
    }
    if (brief.size_is_fixed && choice.size != brief.asked.size) {
        all.push_back(fmt::format("to fit {}, {} is {}, and not the {} that was asked for", limit,
                                  quote(output_name), to_string(choice.size),
                                  to_string(brief.asked.size)));
    }
    if (brief.rate_is_fixed && fps < stored_fps(brief, 1)) {
        all.push_back(fmt::format(
            "to fit {}, {} has {:.4g} frames a second, and not the {:.4g} that were asked for",
            limit, quote(output_name), fps, brief.fps.value()));
    }
    // A little under the mark is hard to see.
    const bool smears = choice.quality < brief.asked.quality && !content.is_lossless &&
                        brief.coder.damage(choice.quality) > 0.25;
    const bool is_choppy = content.motion == Motion::Continuous && choice.stride != 1 &&
                           fps < 0.8 * kSmoothFps && !is_at_max_rate(brief, choice.stride);
    if (smears || is_choppy) {
        const bool moves = content.motion != Motion::None;
        std::vector<std::string> cures;
        if (moves) cures.push_back(fmt::format("as a shorter clip ({})", length_flag(brief)));
        if (choice.size == brief.limits.size) {
            cures.emplace_back("at a smaller --size");
        } else if (brief.size_is_fixed && choice.size == brief.asked.size) {
            cures.emplace_back("without --size");
        }
        if (smears && moves && brief.rate_is_fixed && choice.stride == 1) {
            cures.emplace_back("without --fps");
        }
        if (brief.limits.bytes_are_users && is_held_by_cap(*this)) {
            cures.emplace_back("with a larger --max-size");
        }
        all.push_back(
            fmt::format("to fit {}, {} is {}{}{}", limit, quote(output_name),
                        smears ? (is_choppy ? "smeared and choppy" : "smeared") : "choppy",
                        cures.empty() ? "" : "; it would look better ", join(cures, ", or ")));
    }
    return all;
}

std::string Account::failure(const std::string& output_name, bool has_sound) const {
    const Choice& choice = found.choice;
    std::vector<std::string> how{to_string(choice.size)};
    std::vector<std::string> advice;
    if (brief.limits.bytes_are_users)
        advice.push_back(fmt::format("allow --max-size {}B", found.bytes));
    if (brief.frames.count() > 1) {
        how.push_back(fmt::format("{:.4g} frames a second", stored_fps(brief, choice.stride)));
        // A longer still adds bytes only to a video.
        if (content.motion != Motion::None || brief.coder.is_video) {
            advice.push_back(fmt::format("shorten the clip with {}", length_flag(brief)));
        }
    }
    if (brief.coder.has_quality()) how.push_back(fmt::format("quality {:.4g}", choice.quality));
    if (choice.size == brief.limits.size) advice.emplace_back("give a smaller --size");
    if (has_sound) advice.emplace_back("leave the sound out with --mute");
    return fmt::format("{} cannot fit {}: the smallest size reached is {}{}, at {}{}{}",
                       quote(output_name), name_of(brief.limits), in_units(found.bytes),
                       found.bytes < 1000 ? "" : fmt::format(" ({} bytes)", found.bytes),
                       join(how, ", "), advice.empty() ? "" : "; ", join(advice, ", or "));
}

json::Value Account::report() const {
    const Limits& limits = brief.limits;
    const auto quality_of = [&](const Choice& choice) {
        return brief.coder.has_quality() ? json::Value(choice.quality) : json::Value();
    };
    json::Object given_up;
    for (const Concession& each : concessions_of(*this)) {
        given_up.push_back({each.key, json::Object{{"from", each.from}, {"to", each.to}}});
    }
    json::Array trials;
    for (const auto& [choice, extent, bytes] : found.trials) {
        trials.emplace_back(
            json::Object{{"whole", extent == Extent::Whole},
                         {"size", json::Array{choice.size.width, choice.size.height}},
                         {"fps", stored_fps(brief, choice.stride)},
                         {"quality", quality_of(choice)},
                         {"bytes", bytes}});
    }
    return json::Object{
        {"for", limits.destination.empty() ? json::Value() : limits.destination},
        {"max_bytes", limits.bytes ? json::Value(*limits.bytes) : json::Value()},
        {"quality", quality_of(found.choice)},
        {"given_up", given_up},
        {"trials", trials},
    };
}

}  // namespace retrofx::jobs::fit
