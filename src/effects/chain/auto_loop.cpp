#include "effects/chain/auto_loop.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "analysis/footage_loop.h"
#include "base/strings.h"
#include "effects/catalog.h"
#include "effects/chain/chain.h"

namespace retrofx::effects {
namespace {

using param::Setting;

void clear_member(Setting& object, std::string_view key) {
    Setting& member = object[key];
    member.kind = param::Kind::Custom;
    member.is_given = false;
    member.data = {};
}

/// Searches the part of the footage that the preset would show without a loop.
analysis::LoopFinding search_footage(const Setting& preset, const Canvas& canvas) {
    // The grid and the bars are looked for later, in the part that is kept.
    Setting plain = preset["source"];
    clear_member(plain, "grid");
    const Setting& crop = plain["crop"];
    if (crop.has_value() && crop.custom().is_text() && trim(crop.custom().text()) == "auto") {
        clear_member(plain, "crop");
    }
    Scene unused;
    const Source source = Chain::of_source(plain, canvas, unused).source();
    const analysis::Clip& clip = source.analysis->clip();
    const Setting& duration = preset["duration"];
    const double until = duration.has_value()
                             ? clip.from + source.footage_speed->source_seconds(duration.number())
                             : clip.until;
    return source.analysis->loop(std::min(until, clip.until));
}

}  // namespace

bool has_auto_loop(const Setting& preset) {
    return preset["loop"].kind == param::Kind::Choice && preset["loop"].text() == "auto";
}

Setting with_loop_chosen(Setting preset, const Canvas& canvas, Scene& scene) {
    Setting& source = preset["source"];
    Setting& loop = preset["loop"];
    const bool is_footage = plays_footage(source.type);
    const analysis::LoopFinding found =
        is_footage ? search_footage(preset, canvas) : analysis::LoopFinding();
    if (!found.loop) {
        const std::string reason = is_footage ? "Found no seamless loop" + found.scope()
                                              : "The source is not a video or a sequence";
        scene.state({.key = "loop",
                     .value = "fade",
                     .message = reason + ", so the end fades into the start",
                     .flag = "--loop"});
        loop.data = std::string("fade");
        return preset;
    }

    const auto [from, until] = *found.loop;
    const json::Value range = json::located(json::Array{from, until}, loop.location);
    scene.state(
        {.key = "loop",
         .value = range,
         .message = fmt::format("Found a seamless loop from {:.3f} s to {:.3f} s", from, until),
         .flag = "--loop"});
    source["trim"].data = range;
    clear_member(preset, "duration");
    loop.kind = param::Kind::Flag;
    loop.data = true;
    return preset;
}

}  // namespace retrofx::effects
