#include "json/scanner.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::json {
namespace {

constexpr std::string_view kCurlyQuote = "this is a curly quote; JSON needs a straight one: \"";
constexpr std::string_view kBackslash =
    R"(a backslash starts an escape; write / in a path, or \\ in text)";

/// Advances `location` past the first byte of `rest`. A lone CR also ends a line, as on classic
/// Macs.
void step_over(std::string_view rest, Location& location) {
    const char byte = rest.front();
    if (byte == '\n' || (byte == '\r' && !rest.starts_with("\r\n"))) {
        ++location.line;
        location.column = 1;
    } else if (!is_utf8_continuation(byte)) {
        ++location.column;
    }
}

/// Whether `rest`, the text after a backslash, is a valid escape. In "C:\users" it is not.
bool is_escape(std::string_view rest) {
    const auto is_hex = [](unsigned char byte) { return std::isxdigit(byte) != 0; };
    if (!rest.starts_with('u')) return rest.substr(0, 1).find_first_of("\"\\/bfnrt") == 0;
    return std::ranges::count_if(rest.substr(1, 4), is_hex) == 4;
}

class Scanner {
public:
    Scanner(std::string_view text, Location start)
        : text_(text), here_(std::move(start)), result_{std::string(text), {}} {}

    Scanned run() && {
        while (offset_ < text_.size()) {
            if (at("//") || at("/*")) {
                blank_comment();
            } else if (at_any(" \t\r\n")) {
                advance();
            } else {
                token();
            }
        }
        return std::move(result_);
    }

private:
    bool at(std::string_view start) const { return text_.substr(offset_).starts_with(start); }
    bool at_any(std::string_view bytes) const {
        return offset_ < text_.size() && std::ranges::count(bytes, text_[offset_]) > 0;
    }
    void advance() { step_over(text_.substr(offset_++), here_); }

    void blank_comment() {
        std::size_t end = offset_;
        if (at("/*")) {
            end = text_.find("*/", offset_ + 2);
            if (end == std::string_view::npos) here_.fail("this comment is never closed with */");
            end += 2;
        } else {
            while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
        }
        while (offset_ < end) {
            result_.strict[offset_] = ' ';
            advance();
        }
    }

    void token() {
        if (at_any("]}") && comma_) result_.strict[*comma_] = ' ';
        comma_ = at(",") && after_value_ ? std::optional(offset_) : std::nullopt;
        after_value_ = !at_any("[{,:");
        if (!at_any("]},:")) result_.starts.push_back({here_.line, here_.column});
        if (result_.starts.size() > limits::kJsonValues) {
            here_.fail(fmt::format("this file has more keys and values than the limit of {}",
                                   limits::kJsonValues));
        }
        if (at_any("]}") && depth_ > 0) --depth_;
        if (at_any("[{") && ++depth_ > limits::kJsonDepth) {
            here_.fail(
                fmt::format("this is nested deeper than the limit of {}", limits::kJsonDepth));
        }

        if (at("\"")) {
            string();
        } else if (at_any("[]{},:")) {
            advance();
        } else {
            word();
        }
    }

    void string() {
        const Location start = here_;
        advance();
        while (!at("\"")) {
            if (offset_ == text_.size() || at_any("\r\n")) {
                if (suspect_.location.line == here_.line) suspect_.location.fail(suspect_.reason);
                start.fail("this text has no closing quote; write \\n for a line break");
            }
            if (at("”") || at("“")) suspect_ = {here_, kCurlyQuote};
            if (at("\\\"")) suspect_ = {here_, kBackslash};
            if (at("\\")) {
                if (!is_escape(text_.substr(offset_ + 1))) here_.fail(kBackslash);
                advance();
            }
            advance();
        }
        advance();
    }

    void refuse_mistyped_word() const {
        if (at("“") || at("”") || at("‘") || at("’") || at("„")) here_.fail(kCurlyQuote);
        if (at("'")) here_.fail("JSON needs double quotes, not single ones");
        if (at("\u00a0")) here_.fail("this is a no-break space; JSON needs an ordinary one");
        if (at("\u200b") || at("\ufeff"))
            here_.fail("there is an invisible character here; delete it");
        if (at("```"))
            here_.fail("this is a Markdown code fence around the JSON; delete its lines");
        if (at("#")) here_.fail("a comment starts with //, and a colour needs double quotes");
        if (at("=")) here_.fail("JSON has : between a key and its value, not =");
        if (at("NaN") || at("Infinity") || at("-Infinity")) here_.fail("a number must be finite");
        if (at("True") || at("False")) here_.fail("true and false are written in lower case");
        if (at(".")) here_.fail("a number needs a digit before its point, as in 0.5");
    }

    void word() {
        if (!at_any("0123456789")) refuse_mistyped_word();
        do {
            if (text_[offset_] == '\0') here_.fail("this is not UTF-8 text: it holds a NUL byte");
            advance();
        } while (offset_ < text_.size() && !at_any("[]{},:\" \t\r\n/"));
    }

    /// A likely mistyped closing quote, which is reported if the string is unterminated.
    struct Suspect {
        Location location;
        std::string_view reason;
    };

    std::string_view text_;
    std::size_t offset_ = 0;
    Location here_;
    Scanned result_;
    Suspect suspect_;
    std::size_t depth_ = 0;
    bool after_value_ = false;
    /// The previous token's offset, if it may be a trailing comma.
    std::optional<std::size_t> comma_;
};

}  // namespace

Scanned scan(std::string_view text, const Location& start) {
    return Scanner(text, start).run();
}

Location locate(std::string_view text, std::size_t offset, Location start) {
    for (std::size_t i = 0; i < std::min(offset, text.size()); ++i)
        step_over(text.substr(i), start);
    return start;
}

}  // namespace retrofx::json
