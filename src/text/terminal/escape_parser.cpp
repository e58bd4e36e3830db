#include "text/terminal/escape_parser.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace retrofx::text {
namespace {

constexpr char32_t kEscape = 0x1b;
constexpr char32_t kDelete = 0x7f;
constexpr std::size_t kMaxParameters = 32;
constexpr std::size_t kMaxParts = 6;
constexpr int kMaxNumber = 9999;

}  // namespace

std::optional<Command> EscapeParser::feed(char32_t code) {
    const bool is_c1 = code > kDelete && code < 0xa0;
    if (code == kEscape || is_c1) {
        state_ = State::Escape;
        pending_ = {Command::Kind::Escape};
        // A C1 control is short for ESC and a letter.
        return is_c1 ? feed_escape(code - 0x40) : std::nullopt;
    }
    const bool cancels = code == 0x18 || code == 0x1a;
    if (cancels || (state_ == State::StringUntilBell && code == '\a')) state_ = State::Ground;
    if (code == kDelete || state_ == State::String || state_ == State::StringUntilBell) {
        return std::nullopt;
    }
    if (code < ' ') return Command{Command::Kind::Control, code};
    if (state_ == State::Ground) return Command{Command::Kind::Print, code};
    return state_ == State::Escape ? feed_escape(code) : feed_sequence(code);
}

std::optional<Command> EscapeParser::feed_escape(char32_t code) {
    const bool is_plain = pending_.marker == 0;
    if (code < '0') {
        pending_.marker = code;
    } else if (is_plain && code == '[') {
        state_ = State::Sequence;
        pending_.kind = Command::Kind::ControlSequence;
    } else if (is_plain && code == ']') {
        state_ = State::StringUntilBell;
    } else if (is_plain && std::u32string_view(U"PX^_").find(code) != std::u32string_view::npos) {
        state_ = State::String;
    } else {
        state_ = State::Ground;
        pending_.code = code;
        return std::exchange(pending_, {});
    }
    return std::nullopt;
}

std::optional<Command> EscapeParser::feed_sequence(char32_t code) {
    std::vector<Command::Parameter>& parameters = pending_.parameters;
    if (code >= '@') {
        pending_.code = code;
        if (parameters.empty()) parameters.push_back({0});
        if (std::exchange(state_, State::Ground) == State::Sequence)
            return std::exchange(pending_, {});
    } else if (code < '0' || code > ';') {
        // A private marker belongs only at the start.
        if (code > ';' && !parameters.empty()) state_ = State::BadSequence;
        pending_.marker = code;
    } else {
        if (parameters.empty()) parameters.push_back({0});
        Command::Parameter& last = parameters.back();
        if (code <= '9') {
            last.back() = std::min(10 * last.back() + static_cast<int>(code - '0'), kMaxNumber);
        } else if (code == ':' && last.size() < kMaxParts) {
            last.push_back(0);
        } else if (code == ';' && parameters.size() < kMaxParameters) {
            parameters.push_back({0});
        }
    }
    return std::nullopt;
}

}  // namespace retrofx::text
