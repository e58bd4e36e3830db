#include "effects/sources/text/subtitles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/budget.h"
#include "effects/sources/text/text_drawing.h"
#include "io/extension.h"
#include "media/subtitles/subtitles.h"
#include "param/reader.h"
#include "text/characters.h"

namespace retrofx::effects {
namespace {

/// The line height, as a share of the shorter side. A line of 42 letters then fits a wide picture.
constexpr double kSubtitleShare = 0.062;
/// A phone's player covers the bottom of a vertical video with its own text and buttons.
constexpr double kVerticalSubtitleBottom = 0.78;
constexpr double kTopSubtitleMargin = 1.0 / 16;
constexpr std::size_t kMaxSubtitleCharacters = 1000;

/// The text that shows from each time until the next.
using SubtitleTrack = std::map<double, std::u32string>;

/// Subtitles that overlap in time are stacked.
SubtitleTrack read_subtitle_track(const param::Setting& path) {
    const std::vector<media::Subtitle> cues =
        path.location.blame([&] { return media::read_subtitles(path.path()); });
    std::map<double, std::vector<std::size_t>> changes;
    for (std::size_t i = 0; i < cues.size(); ++i) {
        changes[cues[i].start].push_back(i);
        changes[cues[i].end].push_back(i);
    }

    SubtitleTrack track{{-1, {}}};
    std::set<std::size_t> showing;
    for (const auto& [time, toggled] : changes) {
        for (const std::size_t index : toggled) {
            if (showing.erase(index) == 0) showing.insert(index);
        }
        std::u32string& text = track[time];
        for (const std::size_t index : showing) {
            if (!text.empty()) text.push_back(U'\n');
            std::ranges::copy(text::characters_of(cues[index].text), std::back_inserter(text));
        }
        Budget::spend(Cost::TextBytes, text.size());
        if (text.size() <= kMaxSubtitleCharacters) continue;
        path.fail(fmt::format("{} shows more than the limit of {} characters at {} s",
                              quote(path.text()), kMaxSubtitleCharacters, time));
    }
    return track;
}

TextContent subtitles_in(const Builder& builder, const std::shared_ptr<const SubtitleTrack>& track,
                         Size grid) {
    const Clock& clock = builder.clock();
    TextContent content{
        .wording_at =
            [track, clock](FrameIndex frame) {
                const std::u32string& text =
                    std::prev(track->upper_bound(clock.seconds_at(frame) + kTimeSlack))->second;
                return Wording{text, text.size()};
            },
        .is_animated = true,
        .location = builder["path"].location,
        .default_size = kSubtitleShare * std::min(grid.width, grid.height)};
    for (const auto& [time, text] : *track) {
        if (!text.empty()) content.texts.push_back(text);
    }
    const double first = std::next(track->begin())->first;
    if (first >= seconds_at(clock.frames.end, clock.fps) - clock.start) {
        builder.warn(fmt::format("the first subtitle starts at {} s, after the end", first));
    }
    return content;
}

bool has_default_place(const Builder& builder) {
    return std::ranges::none_of(std::array{"vertical_align", "position", "margin"},
                                [&](const char* key) { return builder[key].is_given; });
}

ImageId draw_subtitles(const Builder& builder, const std::shared_ptr<const SubtitleTrack>& track,
                       Size grid, Size output, bool is_on_top) {
    TextContent content = subtitles_in(builder, track, grid);
    if (has_default_place(builder) && is_on_top) {
        content.baseline = {0, std::floor(kTopSubtitleMargin * grid.height)};
    } else if (has_default_place(builder) && 2 * grid.height > 3 * grid.width) {
        content.baseline = {1, std::floor(kVerticalSubtitleBottom * grid.height)};
    }
    return draw_text(builder, content, grid, output);
}

Source open_subtitles(const param::Setting& settings, const Canvas& canvas, Scene&) {
    const auto track = std::make_shared<const SubtitleTrack>(read_subtitle_track(settings["path"]));
    Source source =
        Source::on_canvas(canvas, [track, grid = canvas.size](const Builder& builder, Size output) {
            return draw_subtitles(builder, track, grid, output, false);
        });
    source.seconds = track->rbegin()->first;
    return source;
}

const param::Table& subtitle_params() {
    static const param::Table table = [] {
        param::Table style = text_style_params();
        for (param::Spec& spec : style) {
            if (spec.name == "vertical_align") spec.initial = "bottom";
            if (spec.name == "size") {
                spec.help =
                    "The line height, in grid pixels. The default is about 6% of the shorter side.";
            }
        }
        return param::Table{param::path("path", "An SRT or WebVTT file.").required()} + style;
    }();
    return table;
}

/// Adds the defaults of the other keys to a bare path.
param::Setting with_subtitle_defaults(const param::Setting& path) {
    param::Scope no_vars;
    param::Setting keys = param::Reader().read_object(
        {subtitle_params().begin() + 1, subtitle_params().end()}, "subtitles",
        json::located(json::Object{}, path.location), no_vars);
    keys.items().push_back(path);
    keys.items().back().name = "path";
    return keys;
}

}  // namespace

param::Spec subtitles_spec() {
    param::Spec keys = param::object("", subtitle_params(), "");
    return param::one_of("subtitles", {keys, param::path("", "")},
                         "An SRT or WebVTT file whose [subtitles](text.md#subtitles) are drawn "
                         "over all the effects.");
}

Picture with_subtitles(const param::Setting& subtitles, const Picture& picture, Scene& scene,
                       const Clock& clock, bool has_caption) {
    param::Setting keys = subtitles.kind == param::Kind::Path
                              ? with_subtitle_defaults(subtitles)
                              : subtitles.measured_in(picture.output);
    keys.type = "subtitles";
    const Context context{
        .scene = scene, .clock = clock, .canvas = {.size = picture.output, .is_set = true}};
    const Builder builder(context, subtitle_params(), keys, clock.seed);
    const auto track = std::make_shared<const SubtitleTrack>(read_subtitle_track(keys["path"]));
    const ImageId text =
        draw_subtitles(builder, track, picture.output, picture.output, has_caption);
    return picture.with(over(scene.graph,
                             resample(scene.graph, text, picture.output, Filter::Sharp),
                             builder.at_output(picture).image));
}

SourceSpec subtitles_source() {
    return {
        .entry = {.name = "subtitles",
                  .summary = "The text of an SRT or WebVTT file, each line at its time.",
                  .details =
                      "In a layer before a look, they get that look. The file's own styles and "
                      "positions are not used.",
                  .example = R"({"type": "subtitles", "path": "lines.srt", "color": "gold"})",
                  .params = subtitle_params()},
        .open = open_subtitles,
        .claims_path =
            [](const std::filesystem::path& path) {
                return extension_of(path) == ".srt" || extension_of(path) == ".vtt";
            },
    };
}

}  // namespace retrofx::effects
