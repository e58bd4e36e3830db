#include "jobs/inspection.h"

#include <string_view>

#include <fmt/core.h>

#include "base/strings.h"
#include "media/audio/tracks.h"
#include "media/read/probe.h"
#include "preset/composition.h"

namespace retrofx::jobs {
namespace {

std::string inspection_row(std::string_view name, const std::string& value,
                           const std::string& advice = "") {
    if (advice.empty()) return fmt::format("{:<9}{}\n", name, value);
    return fmt::format("{:<9}{:<22}  {}\n", name, value, advice);
}

std::string audio_row(const std::vector<std::string>& titles) {
    if (titles.size() < 2) return inspection_row("audio", titles.empty() ? "none" : "1 track");
    std::vector<int> numbers;
    for (int number = 1; number <= std::ssize(titles); ++number) numbers.push_back(number);
    return inspection_row("audio", "tracks " + media::list_tracks({.titles = titles}, numbers),
                          "--audio-track N picks one");
}

std::string content_row(const std::optional<Rect>& content, Size size) {
    if (!content) return inspection_row("content", "unknown");
    return inspection_row(
        "content", to_string(*content),
        content->size == size ? "There are no black bars" : "--crop auto removes the black bars");
}

std::string grid_row(const std::optional<analysis::PixelGrid>& grid) {
    if (!grid) {
        return inspection_row("grid", "none found", "--grid WxH gives one for enlarged pixel art");
    }
    return inspection_row("grid", to_string(grid->cells),
                          "The built-in looks use it, as does --grid auto");
}

std::string loop_row(const analysis::LoopFinding& search) {
    if (!search.loop) {
        return inspection_row("loop", "none found" + search.scope(),
                              "--loop fade or --loop bounce makes one");
    }
    return inspection_row("loop",
                          fmt::format("{:.3f} to {:.3f} s", search.loop->from, search.loop->until),
                          "--loop auto trims to it");
}

}  // namespace

json::Value Inspection::to_json() const {
    const auto& content = findings.content;
    const auto& grid = findings.grid;
    const auto& loop = search.loop;
    json::Array tracks;
    for (const std::string& title : audio_titles) {
        tracks.emplace_back(json::Object{{"number", tracks.size() + 1},
                                         {"title", title.empty() ? json::Value() : title}});
    }
    return json::Object{
        {"size", json::Array{size.width, size.height}},
        {"fps", fps ? fps->value() : json::Value()},
        {"duration", fps ? seconds : json::Value()},
        {"audio_tracks", tracks},
        {"content", content ? json::Array{content->corner.x, content->corner.y, content->size.width,
                                          content->size.height}
                            : json::Value()},
        {"grid", grid ? json::Array{grid->cells.width, grid->cells.height} : json::Value()},
        {"loop", loop ? json::Array{loop->from, loop->until} : json::Value()},
    };
}

std::string Inspection::to_text() const {
    std::string text = inspection_row("size", to_string(size));
    if (fps) {
        text += inspection_row("rate", fmt::format("{:.5g} frames a second", fps->value())) +
                inspection_row("length", fmt::format("{:.3f} s", seconds)) +
                audio_row(audio_titles);
    }
    text += content_row(findings.content, size) + grid_row(findings.grid);
    return fps ? text + loop_row(search) : text;
}

Inspection inspect_input(const preset::Request& request) {
    const preset::Preset preset = preset::load(request);
    const param::Setting& source = preset.settings["source"];
    const preset::Composition composition = preset::compose(preset);
    if (!composition.analysis) {
        source.fail(
            fmt::format("only an image, a video, a sequence or a sprite sheet can be inspected, "
                        "and this is a {} source",
                        quote(source.type)));
    }
    const analysis::Clip& clip = composition.analysis->clip();
    Inspection found{.size = clip.area.size,
                     .fps = clip.fps,
                     .seconds = clip.until - clip.from,
                     .findings = composition.analysis->findings(),
                     .search = composition.analysis->loop(clip.until),
                     .warnings = composition.scene.warnings};
    if (source.type == "video" && media::probe(source["path"].path()).has_audio) {
        found.audio_titles = media::probe_audio(source["path"].path()).titles;
    }
    return found;
}

}  // namespace retrofx::jobs
