#include <string>
#include <vector>

#include "effects/chain/layout/aspect.h"
#include "effects/chain/layout/compare.h"
#include "io/typed_text.h"
#include "jobs/byte_count.h"
#include "jobs/destinations.h"
#include "jobs/options/render_option.h"
#include "media/write/formats.h"
#include "param/read_size.h"
#include "preset/document.h"
#include "preset/tables.h"
#include "scene/frame_rate.h"

namespace retrofx::jobs {
namespace {

using json::Value;

constexpr OptionUsers kEverywhere = kRenderCommand | kPlanCommand | kSheetCommand | kManifestJob;
constexpr OptionUsers kExceptSheet = kEverywhere & ~kSheetCommand;

constexpr ListForm kSizePair{'x', 2};
constexpr ListForm kRangePair{':', 2};
constexpr ListForm kRectangle{',', 4};
constexpr ListForm kCommaList{','};

void parse_preset(const Value& value, RenderRequest& request) {
    request.scene.preset.preset = value.text();
}

void parse_sheet_preset(const Value& value, RenderRequest& request) {
    if (value.text().empty()) throw InputError("PRESET is empty; leave it out to see every look");
    parse_preset(value, request);
}

void precheck_preset(const Value& value, const RenderRequest& request) {
    if (const auto mistake = mistake_in_path(value.text(), request.folder())) {
        value.location.fail(*mistake);
    }
    if (request.scene.preset.preset_file()) return;
    value.location.blame([&] { preset::builtin_text(value.text(), request.folder()); });
}

void add_output(const Value& value, RenderRequest& request) {
    request.outputs.push_back(
        value.location.blame([&] { return media::parse_output(value.text()); }));
}

void parse_input(const Value& value, RenderRequest& request) {
    request.scene.preset.input = value.text();
    request.scene.preset.input_location = value.location;
}

void parse_trim(const Value& value, RenderRequest& request) {
    request.scene.preset.trim = value;
}

void precheck_grid(const Value& value, const RenderRequest& /*request*/) {
    if (value.text() == "auto" || value.text() == "none" || param::read_size(value)) return;
    value.fail_expecting("grid", R"("WxH", "auto" or "none")");
}

void parse_size(const Value& value, RenderRequest& request) {
    request.scene.size = scene::SizeRule(value);
}

void precheck_fps(const Value& value, const RenderRequest& /*request*/) {
    scene::read_frame_rate(preset::read_key("fps", value).value());
}

void precheck_aspect(const Value& value, const RenderRequest& /*request*/) {
    effects::read_aspect(value);
}

std::vector<std::string> compare_modes() {
    return effects::compare_spec().choices;
}

std::vector<std::string> loop_modes() {
    return {"auto", "fade", "bounce", "true", "false"};
}

void add_set(const Value& value, RenderRequest& request) {
    request.scene.preset.sets.push_back(value.text());
}

void parse_no_fuse(const Value& /*value*/, RenderRequest& request) {
    request.scene.no_fuse = true;
}

void parse_at(const Value& value, RenderRequest& request) {
    request.frames.at = parse_moment(value);
}

void parse_frames(const Value& value, RenderRequest& request) {
    request.frames.frames = parse_frame_selection(value);
}

void parse_max_size(const Value& value, RenderRequest& request) {
    request.fit.max_size = read_byte_count(value, "the cap");
}

std::vector<std::string> destination_names() {
    std::vector<std::string> names;
    for (const Destination& destination : read_destinations()) names.push_back(destination.name);
    return names;
}

void parse_destination(const Value& value, RenderRequest& request) {
    request.fit.destination = value.text();
}

void precheck_destination(const Value& value, const RenderRequest& /*request*/) {
    value.location.blame([&] { find_destination(value.text()); });
}

void parse_mute(const Value& /*value*/, RenderRequest& request) {
    request.mute = true;
}

void parse_report(const Value& value, RenderRequest& request) {
    request.report = value.text();
}

void parse_device(const Value& value, RenderRequest& request) {
    request.device = value.text();
}

}  // namespace

const std::vector<RenderOption>& render_options() {
    static const std::vector<RenderOption> table{
        {.flag = "PRESET",
         .key = "preset",
         .help = "A JSON file, a shader file, or a built-in preset's name",
         .users = kExceptSheet,
         .impact = Impact::OutputOutsideFingerprint,
         .is_required = true,
         .choices = preset::builtin_names,
         .parse = parse_preset,
         .precheck = precheck_preset},
        {.flag = "PRESET",
         .key = "preset",
         .help = "A JSON file or a built-in preset's name; the default is every built-in look",
         .users = kSheetCommand,
         .choices = preset::builtin_names,
         .parse = parse_sheet_preset},
        {.flag = "-o,--output",
         .key = "output",
         .value_name = "OUT",
         .help = media::describe_output_names() + "; repeatable",
         .impact = Impact::None,
         .is_required = true,
         .is_repeatable = true,
         .is_expanded = true,
         .parse = add_output},
        {.flag = "-i,--input",
         .key = "input",
         .value_name = "PATH",
         .help = "The source: an image, video, image sequence, sprite sheet, map or cast, or - for "
                 "standard input",
         .users = kEverywhere,
         .impact = Impact::OutputOutsideFingerprint,
         .is_expanded = true,
         .parse = parse_input},
        {.flag = "--trim",
         .key = "trim",
         .value_name = "A:B",
         .help = "Uses only seconds A to B of the input, or of a generated scene",
         .users = kEverywhere,
         .list_form = kRangePair,
         .parse = parse_trim},
        {.flag = "--crop",
         .key = "crop",
         .value_name = "X,Y,W,H|auto",
         .help = "Uses only that part of the input, in its pixels; auto removes black bars",
         .users = kEverywhere,
         .list_form = kRectangle,
         .preset_key = "source.crop"},
        {.flag = "--grid",
         .key = "grid",
         .value_name = "WxH|auto|none",
         .help = "The game's native resolution, if the capture is upscaled; looks find it",
         .users = kEverywhere,
         .list_form = kSizePair,
         .preset_key = "source.grid",
         .precheck = precheck_grid},
        {.flag = "--size",
         .key = "size",
         .value_name = "WxH|Wx|xH",
         .help = "The output size; omit one side to keep the aspect ratio",
         .users = kExceptSheet,
         .impact = Impact::OutputOutsideFingerprint,
         .list_form = kSizePair,
         .parse = parse_size},
        {.flag = "--size",
         .key = "size",
         .value_name = "WxH|Wx|xH",
         .help = "The size of each cell; omit one side to keep the aspect ratio",
         .users = kSheetCommand,
         .parse = parse_size},
        {.flag = "--aspect",
         .key = "aspect",
         .value_name = "W:H",
         .help = "Reshapes the picture, as 9:16 does for a vertical video",
         .users = kEverywhere,
         .list_form = kRangePair,
         .preset_key = "aspect",
         .precheck = precheck_aspect},
        {.flag = "--fps",
         .key = "fps",
         .value_name = "F",
         .help = "The frame rate: 30, 29.97 or 30000/1001",
         .users = kEverywhere,
         .impact = Impact::OutputOutsideFingerprint,
         .preset_key = "fps",
         .precheck = precheck_fps},
        {.flag = "--duration",
         .key = "duration",
         .value_name = "S",
         .help = "The length in seconds",
         .users = kEverywhere,
         .preset_key = "duration"},
        {.flag = "--loop",
         .key = "loop",
         .value_name = "MODE",
         .help = "auto trims to a seamless loop or else fades; also fade, bounce, true, false",
         .users = kEverywhere,
         .choices = loop_modes,
         .preset_key = "loop",
         .value_form = ValueForm::Json},
        {.flag = "--caption",
         .key = "caption",
         .value_name = "TEXT",
         .help = "Draws text near the bottom, over the finished look",
         .users = kEverywhere,
         .preset_key = "caption",
         .value_form = ValueForm::Literal},
        {.flag = "--subtitles",
         .key = "subtitles",
         .value_name = "FILE",
         .help = "Draws an SRT or WebVTT file's subtitles over the finished look",
         .users = kEverywhere,
         .impact = Impact::OutputOutsideFingerprint,
         .preset_key = "subtitles.path",
         .value_form = ValueForm::Literal},
        {.flag = "--compare",
         .key = "compare",
         .value_name = "split|wipe|side",
         .help = "Shows the input on the left of the result",
         .users = kEverywhere,
         .choices = compare_modes,
         .preset_key = "compare"},
        {.flag = "--seed",
         .key = "seed",
         .value_name = "N",
         .help = "The random seed",
         .users = kEverywhere,
         .impact = Impact::OutputOutsideFingerprint,
         .preset_key = "seed"},
        {.flag = "--set",
         .key = "set",
         .value_name = "PATH=VALUE",
         .help = "Overrides a key: bloom.radius=8, vars.title=HELLO; repeatable",
         .users = kEverywhere,
         .is_repeatable = true,
         .is_expanded = true,
         .parse = add_set},
        {.flag = "--no-fuse",
         .key = "no_fuse",
         .help = "Draws each effect in a separate pass",
         .users = kEverywhere,
         .parse = parse_no_fuse},
        {.flag = "--at",
         .key = "at",
         .value_name = "SECONDS",
         .help = "The time of the frame that a single " +
                 media::list_extensions(&media::Format::is_still_image) + " shows",
         .impact = Impact::OutputOutsideFingerprint,
         .parse = parse_at},
        {.flag = "--frames",
         .key = "frames",
         .value_name = "A:B",
         .help = "Renders only frames A to B-1 of the whole clip",
         .impact = Impact::OutputOutsideFingerprint,
         .list_form = kRangePair,
         .parse = parse_frames},
        {.flag = "--quality",
         .key = "quality",
         .value_name = "1..100",
         .help = "The quality of " + media::list_titles(&media::Format::has_quality) +
                 "; the default is 80",
         .impact = Impact::OutputOutsideFingerprint,
         .preset_key = "output.quality"},
        {.flag = "--max-size",
         .key = "max_size",
         .value_name = "SIZE",
         .help = "Keeps each output under a file size, such as 3MB or 500kB",
         .impact = Impact::OutputOutsideFingerprint,
         .parse = parse_max_size},
        {.flag = "--for",
         .key = "for",
         .value_name = "DESTINATION",
         .help = "Keeps each output within a site's limits; see `retrofx list destinations`",
         .impact = Impact::OutputOutsideFingerprint,
         .choices = destination_names,
         .parse = parse_destination,
         .precheck = precheck_destination},
        {.flag = "--audio-track",
         .key = "audio_track",
         .value_name = "N,N|all",
         .help = "The input's audio tracks to use, counted from 1; several are mixed",
         .list_form = kCommaList,
         .preset_key = "source.audio_track"},
        {.flag = "--mute", .key = "mute", .help = "Writes no audio", .parse = parse_mute},
        {.flag = "--report",
         .key = "report",
         .value_name = "FILE",
         .help = "Writes sizes, timings and warnings as JSON; - prints them",
         .impact = Impact::None,
         .is_expanded = true,
         .parse = parse_report},
        {.flag = "--device",
         .key = "device",
         .value_name = "NAME|INDEX",
         .help = "The OpenGL device; see `retrofx list devices`",
         .users = kEverywhere & ~kPlanCommand,
         .impact = Impact::None,
         .parse = parse_device},
    };
    return table;
}

}  // namespace retrofx::jobs
