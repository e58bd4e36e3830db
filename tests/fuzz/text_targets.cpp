#include <cmath>
#include <map>

#include "base/color.h"
#include "base/strings.h"
#include "fuzz/targets.h"
#include "io/utf8.h"
#include "jobs/batch/reports/markup.h"
#include "jobs/byte_count.h"
#include "jobs/contact_sheet/variants.h"
#include "jobs/render/frame_choice.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/segments/segment.h"
#include "media/write/formats.h"
#include "media/write/numbered_name.h"
#include "param/read_animated.h"
#include "param/reader.h"
#include "preset/overrides.h"
#include "scene/frame_rate.h"
#include "scene/size_rule.h"
#include "text/terminal/script.h"
#include "text/timecode.h"

namespace retrofx::fuzz {
namespace {

json::Value parsed(std::string_view text) {
    return json::parse(text, {"input"});
}

/// What was written must read back as it was.
void json_text(std::string_view input) {
    const json::Value value = parsed(input);
    const std::string line = json::to_line(value);
    for (const std::string& written : {line, json::to_document(value)}) {
        try {
            expect(json::to_line(parsed(written)) == line, "written JSON keeps its value");
        } catch (const InputError& error) {
            expect(false, error.what());
        }
    }
}

json::Value typed(const std::string& text) {
    return preset::parsed_if_json(preset::from_flag("--flag", text));
}

constexpr Rational kNtsc{30000, 1001};

void numbered_name(const std::string& text) {
    media::parse_output(text);
    const auto name = media::NumberedName::parse(text);
    if (!name) return;
    name->frame_named(text);
    expect(name->frame_named(name->path_of(1234).filename()) == 1234, "a frame keeps its number");
}

void frame_range(const std::string& text) {
    std::vector<std::string> warnings;
    const FrameRange range =
        jobs::selected_frames(jobs::parse_frame_selection(text), 100, warnings);
    expect(!range.empty() && overlap(range, {0, 100}) == range, "a range lies in the clip");
}

void moment(const std::string& text) {
    const FrameIndex frame = jobs::frame_at_moment(jobs::parse_moment(text), 100, {kNtsc, {}});
    expect(frame >= 0 && frame < 100, "a moment lies in the clip");
}

void frame_rate(const std::string& text) {
    param::Scope scope;
    const auto rate = scene::read_frame_rate(
        param::Reader().read(scene::frame_rate_spec(""), "fps", typed(text), scope));
    expect(!rate || (rate->num > 0 && rate->den > 0), "a rate is above 0");
    if (rate) frame_showing(seconds_at(10'000'000, *rate), kNtsc);
}

void any_text(const std::string& text) {
    decode_utf8(text);
    parse_number(text);
    printable(text);
    suggest(text, {"one", "other"});
    jobs::batch::escaped(text);
    jobs::batch::url_of(text);
}

/// Each line is the name of a small parser, a space and its text.
void short_values(std::string_view input) {
    using Text = const std::string&;
    static const std::map<std::string_view, void (*)(Text)> parsers{
        {"at", moment},
        {"bytes", [](Text text) { jobs::in_units(jobs::read_byte_count(typed(text), "size")); }},
        {"clock",
         [](Text text) { text::format_timecode("%I", text::parse_time_of_day(text), kNtsc); }},
        {"color", [](Text text) { parse_color(text); }},
        {"fps", frame_rate},
        {"frames", frame_range},
        {"output", numbered_name},
        {"part", [](Text text) { media::to_tag(media::from_tag(text)); }},
        {"size",
         [](Text text) {
             scene::SizeRule(typed(text)).applied_to({7, 3}, {7, 3});
         }},
        {"text", any_text},
        {"timecode", [](Text text) { text::format_timecode(text, 45296.5, kNtsc); }},
        {"vary", [](Text text) { jobs::varied({}, {jobs::parse_variation(text)}); }},
    };
    for (const std::string_view line : split(trim(input), '\n')) {
        const std::string_view name = line.substr(0, line.find(' '));
        const auto parser = parsers.find(name);
        if (parser == parsers.end() || name == line) throw InputError("no such parser");
        parser->second(std::string(line.substr(name.size() + 1)));
    }
}

/// An object of vars. "number", "point" and "color" are read as such, and "text" is filled in.
void animated_values(std::string_view input) {
    const json::Value vars = parsed(input);
    if (!vars.is_object()) vars.fail_expecting("vars", "an object");
    param::Scope scope;
    for (const json::Member& var : vars.members()) scope.define(var.key, var.value, scope);
    for (const param::Spec& spec :
         {param::number("number", {0, -10, 10}, ""), param::point("point", {}, ""),
          param::color("color", "red", "")}) {
        const json::Value* value = vars.find(spec.name);
        if (value == nullptr) continue;
        const param::Animated animated = param::read_animated(spec, spec.name, *value, scope);
        for (const double seconds : {0.0, 0.5, 4.0, 1e6}) {
            for (const double part : animated.at({seconds, seconds * 30, 4, 7})) {
                expect(std::isfinite(part), "a value is finite");
            }
        }
    }
    if (const json::Value* text = vars.find("text"); text != nullptr && text->is_text()) {
        scope.interpolate(*text);
    }
}

/// The keys of a script, with "dialogue", "cols" and "rows".
void typing_script(std::string_view input) {
    static const param::Table table =
        text::script_params() +
        param::Table{param::object("dialogue", text::Dialogue::params(), ""),
                     param::integer("cols", {20, 2, 80}, "").constant(),
                     param::integer("rows", {6, 1, 24}, "").constant()};
    param::Scope scope;
    const param::Setting settings = param::Reader().read_object(table, "", parsed(input), scope);
    text::Dialogue dialogue(settings["dialogue"]);
    const Size size{settings["cols"].integer(), settings["rows"].integer()};
    const text::Recording recording = text::record_script(settings, size, dialogue, 7);
    text::Player player(recording);
    for (const double share : {0.5, 1.0}) player.screen_at(share * recording.seconds);
}

}  // namespace

std::vector<Target> text_targets() {
    return {{"json", json_text},
            {"values", short_values},
            {"expression", animated_values},
            {"script", typing_script}};
}

}  // namespace retrofx::fuzz
