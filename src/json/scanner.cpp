#include "json/scanner.h"

#include <algorithm>
#include <optional>

#include "base/strings.h"

namespace retrofx::json {
namespace {

void step_over(char byte, Location& location) {
    if (byte == '\n') {
        ++location.line;
        location.column = 1;
    } else if (!is_utf8_continuation(byte)) {
        ++location.column;
    }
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
        return offset_ < text_.size() && bytes.find(text_[offset_]) != std::string_view::npos;
    }
    void advance() { step_over(text_[offset_++], here_); }

    void blank_comment() {
        std::size_t end = std::min(text_.find('\n', offset_), text_.size());
        if (at("/*")) {
            end = text_.find("*/", offset_ + 2);
            if (end == std::string_view::npos) here_.fail("this comment is never closed with */");
            end += 2;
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
        bool has_curly_quote = false;
        advance();
        while (!at("\"")) {
            if (offset_ == text_.size() || at_any("\r\n")) {
                start.fail(has_curly_quote
                               ? "this text ends in a curly quote; JSON needs a straight one: \""
                               : "this text has no closing quote; write \\n for a line break");
            }
            has_curly_quote = has_curly_quote || at("”") || at("“");
            if (at("\\")) {
                advance();
                if (!at_any("\"\\/bfnrtu")) {
                    here_.fail(R"(a backslash starts an escape; write / in a path, or \\ in text)");
                }
            }
            advance();
        }
        advance();
    }

    void word() {
        if (at("“") || at("”") || at("‘") || at("’") || at("„")) {
            here_.fail("this is a curly quote; JSON needs a straight one: \"");
        }
        if (at("'")) here_.fail("JSON needs double quotes, not single ones");
        if (at("\u00a0")) here_.fail("this is a no-break space; JSON needs an ordinary one");
        do {
            if (text_[offset_] == '\0') here_.fail("this is not UTF-8 text: it holds a NUL byte");
            advance();
        } while (offset_ < text_.size() && !at_any("[]{},:\" \t\r\n/"));
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    Location here_;
    Scanned result_;
    bool after_value_ = false;
    std::optional<std::size_t> comma_;  ///< The last token, if it may prove a trailing comma.
};

}  // namespace

Scanned scan(std::string_view text, const Location& start) {
    return Scanner(text, start).run();
}

Location locate(std::string_view text, std::size_t offset, Location start) {
    for (const char byte : text.substr(0, offset)) step_over(byte, start);
    return start;
}

}  // namespace retrofx::json
