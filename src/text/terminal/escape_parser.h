#pragma once

#include <optional>
#include <vector>

namespace retrofx::text {

/// A parsed unit of terminal output: a character, a control code or an escape sequence.
struct Command {
    enum class Kind { Print, Control, Escape, ControlSequence };

    /// A number and its colon-separated subparameters. An omitted number is 0.
    using Parameter = std::vector<int>;

    Kind kind = Kind::Print;
    char32_t code = 0;    ///< The character, the control or the sequence's final character.
    char32_t marker = 0;  ///< The last private marker or intermediate, such as "?" or "(".
    std::vector<Parameter> parameters;

    /// The number at `index`, or `fallback` where it is 0 or left out.
    int number(std::size_t index, int fallback = 0) const {
        return index < parameters.size() && parameters[index][0] > 0 ? parameters[index][0]
                                                                     : fallback;
    }
};

/// Splits output into commands by ECMA-48. Strings, such as titles, links and images, are dropped.
class EscapeParser {
public:
    /// The command that this character completes, if any.
    std::optional<Command> feed(char32_t code);

private:
    std::optional<Command> feed_escape(char32_t code);
    std::optional<Command> feed_sequence(char32_t code);

    enum class State { Ground, Escape, Sequence, BadSequence, String, StringUntilBell };

    State state_ = State::Ground;
    Command pending_;
};

}  // namespace retrofx::text
