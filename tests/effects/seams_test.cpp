// Every source, effect, widget and built-in preset must loop. A new one is covered automatically,
// unless it is inherently non-repeating.

#include <algorithm>
#include <map>
#include <set>

#include "effects/examples.h"
#include "json/parse.h"
#include "json/write.h"
#include "preset/document.h"
#include "preset/tables.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

using Names = std::set<std::string>;

struct Subject {
    std::string preset;
    Flags flags;
};

/// No default rate has an integer number of cycles in 1.3 seconds.
Flags short_clip(const std::string& size) {
    return {.size = size, .sets = {"fps=10", "duration=1.3"}};
}

/// Turns all animation on, and schedules an event across the clip's end. Each rate makes two
/// cycles, so that a sawtooth's reset also occurs away from the seam.
void make_busy(const param::Table& table, json::Value& object) {
    for (const param::Spec& spec : table) {
        json::Value* given = object.find(spec.name);
        if (spec.kind == param::Kind::Object && given != nullptr) make_busy(spec.members, *given);
        const bool is_rate = spec.help.find(" per second") != std::string::npos ||
                             spec.help.find(" a second") != std::string::npos;
        if (spec.kind == param::Kind::Number && is_rate) object.set(spec.name, 1.7);
        if (spec.name == "at") object.set("at", 1.1);
        if (spec.name == "every") object.set("every", 0.55);
        if (spec.name == "interlace") object.set(spec.name, true);
    }
}

std::string busy_example(const effects::Entry& entry) {
    json::Value example = json::parse(entry.example, {entry.name});
    make_busy(entry.params, example);
    return json::to_line(example);
}

std::map<std::string, Subject> everything() {
    Flags small = short_clip("96x72");
    small.sets.emplace_back("size=48x36");

    std::map<std::string, Subject> subjects;
    for (const effects::Entry* entry : preset::source_entries()) {
        subjects["source " + entry->name] = {as_source(busy_example(*entry)), small};
        const param::Spec* widgets = param::find(entry->params, "widgets");
        if (widgets == nullptr) continue;
        for (const param::Spec& widget : widgets->members.front().members) {
            const std::string words = widget.name == "text"    ? R"(, "text": "AB CD")"
                                      : widget.name == "image" ? R"(, "path": "frames/0.png")"
                                                               : "";
            subjects["widget " + widget.name] = {
                chain(R"({"type": "panel", "widgets": [{"mode": "crawl", "type": ")" + widget.name +
                          '"' + words + "}]}",
                      R"({"type": "monitor", "crawl": {"speed": 1.7}})"),
                {.sets = {"fps=10", "duration=1.3", "size=96x72"}}};
        }
    }
    // These two examples type, which would hide a seam in their cursors.
    subjects["cursor of text"] = {as_source(R"({"type": "text", "text": "A", "size": 16,
        "typewriter": {"share": 1, "cursor": "block", "blink": 1.2}})"),
                                  small};
    subjects["cursor of terminal"] = {
        as_source(R"({"type": "terminal", "blink": 1.2, "script": [{"wait": 2}]})"), small};
    // On a still card, all motion is the effect's own. A trail needs something to follow.
    for (const effects::Entry* entry : preset::effect_entries()) {
        std::string text = chain(R"({"type": "test_card", "speed": 0})", busy_example(*entry));
        if (compose(text, small).scene.graph.history_window() != 0) {
            text = chain(R"({"type": "test_card", "speed": 0.6})", busy_example(*entry));
        }
        subjects["effect " + entry->name] = {text, small};
    }
    confetti({32, 24}).save_png("still.png");
    for (const std::string& name : preset::builtin_names()) {
        Subject& subject = subjects["preset " + name] = {name, short_clip("96x")};
        const json::Value document = preset::read_builtin(name);
        const json::Value* source = document.find("source");
        if (source == nullptr || source->find("path") != nullptr) subject.flags.input = "still.png";
    }
    return subjects;
}

/// The mean difference of a channel.
double step_between(const Pixels& a, const Pixels& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.all().size(); ++i) {
        const Rgba change = a.all()[i].premultiplied() + b.all()[i].premultiplied() * -1;
        sum += std::abs(change.r) + std::abs(change.g) + std::abs(change.b) + std::abs(change.a);
    }
    return sum / 4 / static_cast<double>(a.all().size());
}

enum class Motion { None, Closed, Seamed };

/// A loop is seamless if the frame after its last equals frame 0, and the change to that frame is
/// no larger than the changes between its other frames.
Motion motion_of(Subject subject, const std::string& loop) {
    subject.flags.sets.push_back("loop=" + loop);
    preset::Composition clip = compose(subject.preset, subject.flags);
    const FrameIndex count = clip.frame_count;
    const std::vector<Pixels> frames = render_graph(std::move(clip.scene.graph), clip.picture,
                                                    {0, count + 1}, false, clip.pre_roll());
    if (std::ranges::count(frames, frames[0]) == count + 1) return Motion::None;

    double largest = 0;
    for (FrameIndex i = 1; i < count; ++i) {
        largest = std::max(largest, step_between(frames[i - 1], frames[i]));
    }
    const bool leaps = step_between(frames[count - 1], frames[0]) > 1.5 * largest;
    return leaps || !MatchesImage(frames[0]).match(frames[count]) ? Motion::Seamed : Motion::Closed;
}

}  // namespace

TEST_CASE_METHOD(ExampleFiles, "everything animated has a seam, until a loop closes it") {
    Names seamed;
    Names closed_anyway;
    Names one_way;
    for (const auto& each : everything()) {
        CAPTURE(each.first);
        const Motion plain = motion_of(each.second, "false");
        if (plain == Motion::None) continue;
        (plain == Motion::Seamed ? seamed : closed_anyway).insert(each.first);

        const Motion looped = motion_of(each.second, "true");
        CHECK(looped != Motion::None);
        if (looped == Motion::Closed) continue;
        one_way.insert(each.first);
        CHECK(motion_of(each.second, "fade") == Motion::Closed);
        CHECK(motion_of(each.second, "bounce") == Motion::Closed);
    }
    CHECK(seamed.size() >= 40);
    // These are written with `progress`, or end as they began.
    CHECK(closed_anyway ==
          Names{"effect power", "preset corrupt", "preset glitch", "preset vision-compare"});
    // These play footage, type, show a clock or move in one direction by design.
    CHECK(one_way == Names{"effect blur", "effect layer", "effect monitor", "effect rgb_shift",
                           "effect transform", "preset camcorder", "preset showcase",
                           "preset teaser", "preset terminal", "source input", "source preset",
                           "source sequence", "source shapes", "source sprite_sheet",
                           "source terminal", "source timeline", "source video"});
}

}  // namespace retrofx::test
