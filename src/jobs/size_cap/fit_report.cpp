#include "jobs/size_cap/fit_report.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "jobs/byte_count.h"
#include "jobs/size_cap/quality_cost.h"

namespace retrofx::jobs::size_cap {
namespace {

struct Concession {
    std::string key;
    json::Value from;
    json::Value to;
    std::string words;
};

double stored_fps(const Constraints& constraints, int stride) {
    return constraints.format->stored_fps(constraints.fps_at(stride));
}

std::vector<Concession> concessions_of(const FitReport& fit_report) {
    const Constraints& constraints = fit_report.constraints;
    const Candidate& candidate = fit_report.found.candidate;
    const Candidate& asked = constraints.asked;
    std::vector<Concession> all;
    if (candidate.size != asked.size) {
        all.push_back(
            {"size", json::Array{asked.size.width, asked.size.height},
             json::Array{candidate.size.width, candidate.size.height},
             fmt::format("size {} to {}", to_string(asked.size), to_string(candidate.size))});
    }
    const double from = constraints.fps_at(asked.stride).value();
    if (const double to = stored_fps(constraints, candidate.stride); to < from) {
        const bool is_formats = to == stored_fps(constraints, asked.stride);
        all.push_back(
            {"fps", from, to,
             fmt::format(
                 "{:.4g} to {:.4g} frames a second{}", from, to,
                 is_formats ? fmt::format(" ({}'s limit)", constraints.format->title) : "")});
    }
    if (candidate.quality < asked.quality && !fit_report.content.is_lossless) {
        all.push_back({"quality", asked.quality, candidate.quality,
                       fmt::format("quality {:.4g} to {:.4g}", asked.quality, candidate.quality)});
    }
    if (candidate.audio_kbps) {
        all.push_back({"sound_kbps",
                       {},
                       *candidate.audio_kbps,
                       fmt::format("audio to {} kbit/s", *candidate.audio_kbps)});
    }
    return all;
}

std::string name_of(const Limits& limits) {
    if (!limits.bytes) return limits.destination + "'s limits";
    std::string cap = in_units(*limits.bytes);
    if (limits.destination.empty()) return cap;
    if (limits.bytes_from_flag) return fmt::format("{} and {}'s limits", cap, limits.destination);
    return fmt::format("{} for {}", cap, limits.destination);
}

/// Whether the byte cap affected the result, rather than only a destination's other limits.
bool is_held_by_cap(const FitReport& fit_report) {
    const std::optional<std::int64_t> cap = fit_report.constraints.limits.bytes;
    return cap && std::ranges::any_of(fit_report.found.trials,
                                      [&](const Trial& trial) { return trial.bytes > *cap / 2; });
}

/// Names the limit that forced a setting down.
std::string cause_of(const FitReport& fit_report) {
    const Limits& limits = fit_report.constraints.limits;
    return is_held_by_cap(fit_report) || limits.destination.empty()
               ? name_of(limits)
               : limits.destination + "'s limits";
}

/// The flag that shortens the clip. --duration overrides --trim.
const char* length_flag(const Constraints& constraints) {
    return constraints.length_is_fixed ? "--duration" : "--trim";
}

/// Whether the stride already gives the highest frame rate that the destination allows.
bool is_at_max_rate(const Constraints& constraints, int stride) {
    return !is_within(constraints.fps_at(stride - 1).value(), constraints.limits.fps);
}

}  // namespace

std::string FitReport::summary() const {
    std::vector<std::string> parts;
    for (const Concession& each : concessions_of(*this)) parts.push_back(each.words);
    std::vector<std::string> features;
    features.reserve(lost.size());
    for (const Feature& feature : lost) features.emplace_back(feature.words);
    const std::string without =
        features.empty() ? "" : "; at this size it gives up " + join(features, " and ");
    if (parts.empty())
        return fmt::format("fits {}, with nothing lowered{}", name_of(constraints.limits), without);
    return fmt::format("fits {} by lowering {}{}", cause_of(*this), join(parts, ", "), without);
}

std::vector<std::string> FitReport::warnings(const std::string& output_name) const {
    const Candidate& candidate = found.candidate;
    const double fps = stored_fps(constraints, candidate.stride);
    const std::string limit = cause_of(*this);
    std::vector<std::string> all;
    if (constraints.limits.size && constraints.asked.size != constraints.limits.size) {
        all.push_back(fmt::format("{} asks for {}, and --size overrides that",
                                  constraints.limits.destination,
                                  to_string(*constraints.limits.size)));
    }
    if (constraints.size_is_fixed && candidate.size != constraints.asked.size) {
        all.push_back(fmt::format("to fit {}, {} is {}, and not the {} that was asked for", limit,
                                  quote(output_name), to_string(candidate.size),
                                  to_string(constraints.asked.size)));
    }
    if (constraints.rate_is_fixed && fps < stored_fps(constraints, 1)) {
        all.push_back(fmt::format(
            "to fit {}, {} has {:.4g} frames a second, and not the {:.4g} that were asked for",
            limit, quote(output_name), fps, constraints.fps.value()));
    }
    // Slight damage is hard to see.
    const bool smears = candidate.quality < constraints.asked.quality && !content.is_lossless &&
                        constraints.codec_model().damage(candidate.quality) > 0.25;
    const bool is_choppy = content.motion == Motion::Continuous &&
                           candidate.stride != constraints.asked.stride && fps < 0.8 * kSmoothFps &&
                           !is_at_max_rate(constraints, candidate.stride);
    if (smears || is_choppy) {
        const bool is_animated = content.motion != Motion::None;
        std::vector<std::string> fixes;
        if (is_animated)
            fixes.push_back(fmt::format("as a shorter clip ({})", length_flag(constraints)));
        if (candidate.size == constraints.limits.size) {
            fixes.emplace_back("at a smaller --size");
        } else if (constraints.size_is_fixed && candidate.size == constraints.asked.size) {
            fixes.emplace_back("without --size");
        }
        if (smears && is_animated && constraints.rate_is_fixed && candidate.stride == 1) {
            fixes.emplace_back("without --fps");
        }
        if (constraints.limits.bytes_from_flag && is_held_by_cap(*this)) {
            fixes.emplace_back("with a larger --max-size");
        }
        all.push_back(
            fmt::format("to fit {}, {} is {}{}{}", limit, quote(output_name),
                        smears ? (is_choppy ? "smeared and choppy" : "smeared") : "choppy",
                        fixes.empty() ? "" : "; it would look better ", join(fixes, ", or ")));
    }
    return all;
}

std::string FitReport::failure(const std::string& output_name, bool has_audio) const {
    const Candidate& candidate = found.candidate;
    std::vector<std::string> how{to_string(candidate.size)};
    std::vector<std::string> advice;
    if (constraints.limits.bytes_from_flag)
        advice.push_back(fmt::format("allow --max-size {}B", found.bytes));
    if (constraints.frames.count() > 1) {
        how.push_back(
            fmt::format("{:.4g} frames a second", stored_fps(constraints, candidate.stride)));
        // A static clip's duration affects the size only of a video.
        if (content.motion != Motion::None || constraints.format->is_video()) {
            advice.push_back(fmt::format("shorten the clip with {}", length_flag(constraints)));
        }
    }
    if (constraints.format->has_quality)
        how.push_back(fmt::format("quality {:.4g}", candidate.quality));
    if (candidate.size == constraints.limits.size) advice.emplace_back("give a smaller --size");
    if (has_audio) advice.emplace_back("leave the audio out with --mute");
    return fmt::format("{} cannot fit {}: the smallest size reached is {}{}, at {}{}{}",
                       quote(output_name), name_of(constraints.limits), in_units(found.bytes),
                       found.bytes < 1000 ? "" : fmt::format(" ({} bytes)", found.bytes),
                       join(how, ", "), advice.empty() ? "" : "; ", join(advice, ", or "));
}

json::Value FitReport::report() const {
    const Limits& limits = constraints.limits;
    const auto quality_of = [&](const Candidate& candidate) {
        return constraints.format->has_quality ? json::Value(candidate.quality) : json::Value();
    };
    json::Object given_up;
    for (const Concession& each : concessions_of(*this)) {
        given_up.push_back({each.key, json::Object{{"from", each.from}, {"to", each.to}}});
    }
    for (const Feature& feature : lost) {
        given_up.push_back({feature.key, json::Object{{"from", true}, {"to", false}}});
    }
    json::Array trials;
    for (const auto& [candidate, extent, bytes] : found.trials) {
        trials.emplace_back(
            json::Object{{"whole", extent == Extent::Whole},
                         {"size", json::Array{candidate.size.width, candidate.size.height}},
                         {"fps", stored_fps(constraints, candidate.stride)},
                         {"quality", quality_of(candidate)},
                         {"bytes", bytes}});
    }
    return json::Object{
        {"for", limits.destination.empty() ? json::Value() : limits.destination},
        {"max_bytes", limits.bytes ? json::Value(*limits.bytes) : json::Value()},
        {"quality", quality_of(found.candidate)},
        {"given_up", given_up},
        {"trials", trials},
    };
}

}  // namespace retrofx::jobs::size_cap
