#include "text/terminal/script.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "text/terminal/line_wrapper.h"

namespace retrofx::text {
namespace {

using param::Setting;

constexpr std::size_t kMaxEvents = 1'000'000;
constexpr double kPauseBeforeEnter = 0.3;
constexpr double kPauseBeforeReply = 0.35;
constexpr int kCheckboxWidth = 4;
constexpr std::string_view kClear = "\x1b[H\x1b[2J";

constexpr const char* kGreeting = R"([
    {"print": "\u001b[7m RETROFX \u001b[m READY.\n\n", "speed": 0},
    {"input": "hello"}, {"wait": 0.5}, {"print": "HELLO, OPERATOR.\n"}, {"input": ""}, {"wait": 2}])";

const std::vector<std::string> kActions{"print", "objective", "complete", "ask",
                                        "input", "backspace", "wait",     "clear"};

const Setting& action_of(const Setting& step) {
    const auto is_given = [&](const std::string& name) { return step[name].is_given; };
    if (std::ranges::count_if(kActions, is_given) != 1) {
        step.fail("a step needs exactly one of " + quote_choices(kActions));
    }
    return step[*std::ranges::find_if(kActions, is_given)];
}

/// The relative delay before a keystroke. It is short inside a word and shorter for a doubled
/// letter, with a pause before some words and all punctuation.
double key_delay(std::string_view previous, std::string_view key, Seed seed) {
    const double typical = 0.45 + 1.1 * unit_hash(seed, 0) * unit_hash(seed, 1);
    if (key == previous) return 0.7 * typical;
    if (previous == " ") return typical + (unit_hash(seed, 2) < 0.3 ? 2 : 0.5);
    return key.find_first_of("?!.,:;") != std::string_view::npos ? typical + 1 : typical;
}

class ScriptRecorder {
public:
    ScriptRecorder(const Setting& settings, Size size, Dialogue& dialogue, Seed seed)
        : settings_(settings),
          size_(size),
          dialogue_(dialogue),
          seed_(seed),
          wrapper_(size, settings["wrap"].flag()) {}

    Recording record() && {
        const Setting::Children& steps = settings_["script"].items();
        bool has_replied = false;
        for (auto step = steps.begin(); step != steps.end(); ++step) {
            const std::string& action = action_of(*step).name;
            // Show the prompt before a wait that precedes typing.
            if (action == "wait" && is_typed_next(step, steps.end(), has_replied)) open_line();
            perform(*step);
            if (action != "wait") has_replied = action == "ask";
            if (events_.size() > kMaxEvents || now_ > limits::kSeconds) {
                step->fail(fmt::format("the script exceeds the limit of {} characters or {} s",
                                       kMaxEvents, limits::kSeconds));
            }
        }
        if (has_replied || steps.empty()) open_line();

        Budget::spend(Cost::Characters, events_.size());
        Recording recording{size_, size_, events_.empty() ? 0 : events_.back().seconds, now_};
        recording.open = [events = std::make_shared<const std::vector<Event>>(std::move(events_))] {
            return [events, next = events->begin()]() mutable {
                return next == events->end() ? std::nullopt : std::optional(*next++);
            };
        };
        return recording;
    }

private:
    struct Objective {
        std::string text;
        bool is_complete = false;
    };

    static bool is_typed_next(auto step, auto end, bool at_end) {
        while (step != end && action_of(*step).name == "wait") ++step;
        return step == end ? at_end : (*step)["ask"].is_given || (*step)["input"].is_given;
    }

    void perform(const Setting& step) {
        const Setting& action = action_of(step);
        const std::string& name = action.name;
        const Setting& own_speed = step["speed"];
        const auto speed = [&](const char* typical) {
            return (own_speed.is_given ? own_speed : settings_[typical]).number();
        };
        if (own_speed.is_given && (name == "wait" || name == "clear" || name == "complete")) {
            own_speed.fail(quote(name) + " has no speed");
        }

        if (name == "print") {
            print(action.text(), speed("print_speed"));
        } else if (name == "input") {
            type(action.text(), speed("typing_speed"));
        } else if (name == "ask") {
            ask(action, speed("typing_speed"));
        } else if (name == "backspace") {
            backspace(action.integer(), speed("typing_speed"));
        } else if (name == "objective") {
            add_objective(action.text(), speed("print_speed"));
        } else if (name == "complete") {
            complete(action);
        } else if (name == "wait") {
            now_ += action.number();
        } else if (action.flag()) {
            typed_.reset();
            put(kClear);
        }
    }

    void emit(Event::Kind kind, const std::vector<Stroke>& strokes, double per_second) {
        for (const Stroke& stroke : strokes) {
            if (per_second > 0 && !stroke.character.empty()) now_ += 1 / per_second;
            events_.push_back({now_, kind, stroke.output});
        }
    }

    void put(std::string_view text, double per_second = 0) {
        emit(Event::Kind::Output, wrapper_.write(text), per_second);
    }

    void print(std::string_view text, double per_second) {
        if (typed_) put("\n");
        typed_.reset();
        put(text, per_second);
    }

    void open_line() {
        if (typed_) return;
        if (!wrapper_.is_at_line_start()) put("\n");
        put(settings_["prompt"].text());
        typed_.emplace();
    }

    void type(std::string_view text, double per_second) {
        open_line();
        const std::vector<Stroke> strokes = wrapper_.write(text);
        const Seed seed = hash(seed_, lines_typed_++);
        std::vector<double> reached;  // The cumulative delay at each stroke.
        double total = 0;
        int keys = 0;
        for (const Stroke& stroke : strokes) {
            if (!stroke.character.empty()) {
                const std::string previous = typed_->empty() ? " " : typed_->back().character;
                total += key_delay(previous, stroke.character, hash(seed, keys++));
                typed_->push_back(stroke);
            }
            reached.push_back(total);
        }
        const double seconds = per_second > 0 ? keys / per_second : 0;
        for (std::size_t i = 0; i < strokes.size(); ++i) {
            const double share = keys > 0 ? reached[i] / total : 0;
            events_.push_back({now_ + seconds * share,
                               Event::Kind::Output,
                               strokes[i].output,
                               {},
                               !strokes[i].character.empty()});
        }
        now_ += seconds;
    }

    void ask(const Setting& text, double per_second) {
        type(text.text(), per_second);
        std::string question;
        for (const Stroke& stroke : *typed_) question += stroke.character;
        now_ += kPauseBeforeEnter;
        print("", 0);
        now_ += kPauseBeforeReply;
        put(text.location.blame([&] { return dialogue_.answer(question); }),
            settings_["print_speed"].number());
        if (!wrapper_.is_at_line_start()) put("\n");
    }

    /// Erases typed characters. As in a shell, it stops at the prompt.
    void backspace(int count, double per_second) {
        for (; count > 0 && typed_ && !typed_->empty(); --count) {
            if (per_second > 0) now_ += 1 / per_second;
            events_.push_back({now_, Event::Kind::Output, typed_->back().undo, {}, true});
            wrapper_.undo(typed_->back());
            typed_->pop_back();
        }
    }

    void add_objective(const std::string& text, double per_second) {
        objectives_.push_back({text});
        // Once the checklist exceeds half the screen, drop its first completed objective.
        const auto done = std::ranges::find(objectives_, true, &Objective::is_complete);
        if (std::ssize(objectives_) > size_.height / 2 && done != objectives_.end()) {
            objectives_.erase(done);
        }
        show_checklist(per_second);
    }

    void complete(const Setting& name) {
        std::vector<std::string> open;
        for (Objective& objective : objectives_) {
            if (objective.is_complete) continue;
            if (objective.text == name.text()) {
                objective.is_complete = true;
                show_checklist(0);
                return;
            }
            open.push_back(objective.text);
        }
        name.fail(fmt::format("there is no open objective {}{}", quote(name.text()),
                              open.empty() ? "" : suggest(name.text(), open)));
    }

    /// Redraws the checklist. Only the last objective's text is printed at `per_second`.
    void show_checklist(double per_second) {
        LineWrapper wrapper(checklist_size(size_), settings_["wrap"].flag(),
                            size_.width > 2 * kCheckboxWidth ? kCheckboxWidth : 0);
        const auto write = [&](std::string_view text, double speed) {
            emit(Event::Kind::Checklist, wrapper.write(text), speed);
        };
        for (const Objective& objective : objectives_) {
            write("\x1b[m", 0);
            write(&objective == &objectives_.front() ? kClear
                                                     : "\x1b[G\x1b"
                                                       "D",
                  0);
            write(objective.is_complete ? "[\x1b[1mx\x1b[m] \x1b[2m" : "[ ] \x1b[1m", 0);
            if (events_.size() > kMaxEvents) return;  // record() then reports the limit.
            write(objective.text, &objective == &objectives_.back() ? per_second : 0);
        }
    }

    const Setting& settings_;
    Size size_;
    Dialogue& dialogue_;
    Seed seed_;
    LineWrapper wrapper_;
    double now_ = 0;
    int lines_typed_ = 0;
    std::optional<std::vector<Stroke>> typed_;  ///< What follows the prompt, while one is open.
    std::vector<Objective> objectives_;
    std::vector<Event> events_;
};

}  // namespace

param::Table script_params() {
    const param::Table step{
        param::text("print", nullptr, "Prints this text, which may contain ANSI escapes."),
        param::text("objective", nullptr,
                    "Adds this objective to the checklist at the top of the screen."),
        param::text("complete", nullptr, "Ticks the objective that has this text."),
        param::text("ask", nullptr, "Types this text and presses Enter. The dialogue answers it."),
        param::text("input", nullptr, "Types this text without pressing Enter."),
        param::integer("backspace", {.min = 0, .max = 1e6}, "Erases this many typed characters.")
            .constant(),
        param::number("wait", {.min = 0, .max = limits::kSeconds}, "Pauses for this many seconds.")
            .constant(),
        param::flag("clear", false, "Clears the screen, except for the checklist."),
        param::number("speed", {.min = 0, .max = 1e5},
                      "The speed of this step, in characters per second.")
            .constant(),
    };
    return {
        param::list("script", param::object("", step, ""),
                    "The steps to play, each with one action.")
            .defaults_to(kGreeting),
        param::text("prompt", "> ", "The prompt that is shown before typed text."),
        param::flag("wrap", true, "Breaks lines between words."),
        param::number("print_speed", {80, 0, 1e5},
                      "The speed of printed text, in characters per second; 0 is instant.")
            .constant(),
        param::number("typing_speed", {12, 0, 1e5},
                      "The average typing speed, in characters per second.")
            .constant(),
    };
}

Recording record_script(const Setting& settings, Size size, Dialogue& dialogue, Seed seed) {
    return ScriptRecorder(settings, size, dialogue, seed).record();
}

}  // namespace retrofx::text
