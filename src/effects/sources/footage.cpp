#include "effects/sources/footage.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"

namespace retrofx::effects {
namespace {

constexpr const char* kTrimForms = R"([start, end] or "START:END" in seconds)";

/// Far enough before the end that a timestamp rounded to milliseconds is still beyond it.
constexpr double kEndMargin = 0.002;

/// A side of "trim". One that is left out, as in "2:", is `open_end`.
std::optional<double> trim_side(const json::Value& side, double open_end) {
    if (side.is_number()) return side.number();
    if (!side.is_text()) return std::nullopt;
    return trim(side.text()).empty() ? open_end : parse_number(side.text());
}

}  // namespace

param::Spec grid_spec() {
    return param::size("grid",
                       "The game's true resolution, if this is an enlarged capture of it. Each "
                       "cell is sampled at its centre.");
}

param::Table playback_params() {
    return {
        param::custom("trim", kTrimForms, R"({"type": ["array", "string"]})",
                      R"(The part to use. Either side of the colon may be left out.)"),
        param::number("speed", {1, 0.01, 100}, "2 plays twice as fast.").constant(),
    };
}

media::MediaFacts probe_at(const param::Setting& setting, const std::filesystem::path& path) {
    return setting.location.blame([&] { return media::probe(path); });
}

Size grid_of(const param::Setting& settings, Size pixels) {
    const param::Setting& grid = settings["grid"];
    if (!grid.has_value()) return pixels;
    if (smaller(grid.size(), pixels) != grid.size()) {
        grid.fail(fmt::format("the grid {} is finer than the picture, which is {}",
                              to_string(grid.size()), to_string(pixels)));
    }
    return grid.size();
}

Playback::Playback(const param::Setting& settings, double clip_seconds, Rational clip_fps,
                   const Canvas& canvas)
    : until_(clip_seconds),
      speed_(settings["speed"].number()),
      end_margin_(std::min(kEndMargin, 0.5 / clip_fps.value())) {
    if (settings["trim"].has_value()) apply_trim(settings["trim"].custom(), clip_seconds);
    lead_ = std::min(canvas.lead_seconds, seconds() / 2);
}

void Playback::apply_trim(const json::Value& written, double clip_seconds) {
    json::Array sides;
    if (written.is_array()) sides = written.items();
    if (written.is_text()) {
        for (const std::string_view side : split(written.text(), ':')) {
            sides.emplace_back(std::string(side));
        }
    }
    if (sides.size() != 2) written.fail_expecting("trim", kTrimForms);
    const std::optional<double> from = trim_side(sides[0], 0);
    const std::optional<double> until = trim_side(sides[1], clip_seconds);
    if (!from || !until || *from < 0) written.fail_expecting("trim", kTrimForms);

    if (*from >= clip_seconds) {
        written.location.fail(fmt::format("trim starts at {} s, but the clip is only {:.6g} s long",
                                          *from, clip_seconds));
    }
    if (*until <= *from) written.location.fail("trim must end after it starts");
    from_ = *from;
    until_ = std::min(*until, clip_seconds);
}

double Playback::time_in_clip(double played) const {
    return std::max(from_, std::min(from_ + (lead_ + played) * speed_, until_ - end_margin_));
}

ImageId add_footage(const Builder& builder, const media::MediaFacts& facts,
                    std::function<graph::Feed::Reader()> open) {
    const ImageId frames = builder.graph().add({
        .label = builder.settings().type,
        .size = facts.size,
        .content = facts.may_be_transparent ? Content::Transparent : Content::Opaque,
        .work = graph::Feed{.open = std::move(open), .moves = true},
    });
    return sample_cells(builder.graph(), frames, grid_of(builder.settings(), facts.size));
}

}  // namespace retrofx::effects
