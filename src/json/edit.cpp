#include "json/edit.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include "json/scanner.h"
#include "json/write.h"

namespace retrofx::json {
namespace {

class TextEditor {
public:
    TextEditor(std::string_view text, const Location& start)
        : text_(text), strict_(scan(text, {start.origin, 1, 1}).strict) {}

    void change(const Value& before, const Value& after) {
        if (to_line(before) == to_line(after)) return;
        const auto is_kept = [&](const Member& each) { return after.find(each.key) != nullptr; };
        if (before.is_object() && !before.members().empty() &&
            std::ranges::all_of(before.members(), is_kept)) {
            for (const Member& each : before.members()) change(each.value, *after.find(each.key));
            for (const Member& each : after.members()) {
                if (before.find(each.key) == nullptr) append(before, each);
            }
        } else if (before.is_array() && after.is_array() &&
                   before.items().size() == after.items().size()) {
            for (std::size_t i = 0; i < before.items().size(); ++i) {
                change(before.items()[i], after.items()[i]);
            }
        } else {
            const std::size_t start = offset_of(before.location);
            edits_[start] = {end_of(before) - start, to_line(after)};
        }
    }

    std::string result() const {
        std::string text(text_);
        for (const auto& [start, edit] : edits_) {
            text.replace(start, edit.length, edit.text);
            if (edit.text.find('\n') != std::string::npos) continue;
            realign_comment(text, start + edit.text.size(),
                            std::ssize(edit.text) - static_cast<std::ptrdiff_t>(edit.length));
        }
        return text;
    }

private:
    struct Edit {
        std::size_t length = 0;
        std::string text;
    };

    /// Keeps a comment that follows `from` in its column, after the line grew by `growth`.
    static void realign_comment(std::string& text, std::size_t from, std::ptrdiff_t growth) {
        const std::size_t gap = text.find_first_not_of(',', from);
        const std::size_t comment = text.find_first_not_of(' ', gap);
        if (comment == std::string::npos || text.compare(comment, 2, "//") != 0) return;
        const auto width = static_cast<std::ptrdiff_t>(comment - gap);
        text.replace(gap, width, std::max<std::ptrdiff_t>(width - growth, 2), ' ');
    }

    std::size_t offset_of(const Location& location) const {
        std::size_t at = 0;
        for (int line = 1; line < location.line; ++line) at = text_.find('\n', at) + 1;
        for (int column = 1; column < location.column; ++column) {
            ++at;
            while ((static_cast<unsigned char>(text_[at]) & 0xC0U) == 0x80U) ++at;
        }
        return at;
    }

    /// The offset just past a value.
    std::size_t end_of(const Value& value) const {
        std::size_t at = offset_of(value.location);
        if (value.is_text()) {
            for (++at; strict_[at] != '"'; ++at) at += strict_[at] == '\\' ? 1 : 0;
            return at + 1;
        }
        if (value.is_array() && !value.items().empty()) at = end_of(value.items().back());
        if (value.is_object() && !value.members().empty())
            at = end_of(value.members().back().value);
        if (value.is_array() || value.is_object()) return strict_.find_first_of("]}", at) + 1;
        return strict_.find_first_of(",]} \t\r\n", at);
    }

    /// Adds a member on a line of its own, if the object's closing brace has one.
    void append(const Value& object, const Member& member) {
        const Member& last = object.members().back();
        const std::size_t end = end_of(last.value);
        const std::size_t line_end = text_.find('\n', end);
        const std::string entry = to_line(member.key) + ": " + to_line(member.value);
        if (line_end >= end_of(object)) {
            edits_[end].text += ", " + entry;
            return;
        }
        const std::size_t line = offset_of({nullptr, last.location.line, 1});
        const std::string margin(text_.find_first_not_of(' ', line) - line, ' ');
        const bool is_first = !edits_.contains(line_end);
        if (is_first && text_[end] != ',') edits_[end].text += ',';
        edits_[line_end].text += (is_first ? "\n" : ",\n") + margin + entry;
    }

    std::string_view text_;
    std::string strict_;
    std::map<std::size_t, Edit, std::greater<>> edits_;  ///< By offset, the last first.
};

}  // namespace

std::string edited(std::string_view text, const Value& before, const Value& after) {
    TextEditor editor(text, before.location);
    editor.change(before, after);
    return editor.result();
}

}  // namespace retrofx::json
