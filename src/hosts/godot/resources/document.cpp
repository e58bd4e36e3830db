#include "hosts/godot/resources/document.h"

#include <algorithm>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::hosts::godot {
namespace {

class Parser {
public:
    explicit Parser(const SourceFile& file) : rest_(file.text), here_(file.start) {}

    std::vector<Section> sections() {
        std::vector<Section> all{{.location = here_}};
        while (peek() != '\0') {
            if (take_if('[')) {
                all.push_back(heading());
            } else {
                all.back().properties.push_back(property());
            }
        }
        return all;
    }

private:
    void skip(std::size_t length) {
        const std::string_view skipped = rest_.substr(0, length);
        here_.line += static_cast<int>(std::ranges::count(skipped, '\n'));
        rest_.remove_prefix(skipped.size());
    }

    /// Skips whitespace and comments, and returns the next byte, or 0 at the end.
    char peek() {
        skip(rest_.find_first_not_of(" \t\n"));
        while (rest_.starts_with(';') || rest_.starts_with('#')) {
            skip(rest_.find('\n'));
            skip(rest_.find_first_not_of(" \t\n"));
        }
        return rest_.empty() ? '\0' : rest_.front();
    }

    bool take_if(char mark) {
        if (peek() != mark) return false;
        skip(1);
        return true;
    }

    [[noreturn]] void fail_expecting(const std::string& expected) const {
        here_.fail(
            "expected " + expected + ", not " +
            (rest_.empty() ? "the end of the file" : quote(rest_.substr(0, rest_.find('\n')))));
    }

    std::string word(std::string_view enders, const std::string& expected) {
        peek();
        std::string text(rest_.substr(0, rest_.find_first_of(enders)));
        if (text.empty()) fail_expecting(expected);
        skip(text.size());
        return text;
    }

    std::string quoted() {
        std::string text;
        for (std::size_t i = 1; i < rest_.size(); ++i) {
            char each = rest_[i];
            if (each == '"') {
                skip(i + 1);
                return text;
            }
            if (each == '\\' && ++i < rest_.size()) {
                each = rest_[i] == 'n' ? '\n' : rest_[i];
                if (each == 't' || each == 'r') each = ' ';
            }
            text += each;
        }
        here_.fail("this string is never closed");
    }

    Section heading() {
        Section section{.location = here_};
        // In project.godot, a heading may be arbitrary text.
        const bool is_plain = rest_.substr(0, rest_.find(']')).find('=') == std::string_view::npos;
        section.tag = word(is_plain ? "\n]" : " \t\n]", "a heading");
        while (!take_if(']')) section.heading.push_back(property());
        return section;
    }

    Property property() {
        std::string name = peek() == '"' ? quoted() : std::string(trim(word("=\n", "a name")));
        if (!take_if('=')) fail_expecting("\"=\" after " + quote(name));
        return {std::move(name), value(0)};
    }

    Variant value(std::size_t depth) {
        if (depth > limits::kJsonDepth) here_.fail("this value nests too deeply");
        if (peek() == '&' || peek() == '^' || peek() == '@') skip(1);  // String prefixes.
        Variant result{.location = here_};
        if (peek() == '"') {
            result.text = quoted();
        } else if (take_if('[')) {
            items(result, ']', depth);
        } else if (take_if('{')) {
            items(result, '}', depth);
        } else {
            named(result, depth);
        }
        return result;
    }

    /// A number, a word such as true, or a call such as Color(1, 0, 0) or Array[int]([1]).
    void named(Variant& result, std::size_t depth) {
        std::string name = word(" \t\n,:()[]{}\"", "a value");
        if (rest_.starts_with('[') && take_if('[')) {
            Variant item_types;
            items(item_types, ']', depth);
        }
        if (take_if('(')) {
            result.type = std::move(name);
            items(result, ')', depth);
            if (result.type.ends_with("ColorArray")) result.stride = 4;
            if (result.type.ends_with("Vector2Array")) result.stride = 2;
            if (result.type.ends_with("Vector3Array")) result.stride = 3;
            if (result.type.ends_with("Vector4Array")) result.stride = 4;
            return;
        }
        if (name == "true" || name == "false") result.numbers = {name == "true" ? 1.0 : 0.0};
        if (const auto number = parse_number(name)) result.numbers = {*number};
        if (name != "null") result.text = std::move(name);
    }

    void items(Variant& list, char closer, std::size_t depth) {
        for (bool is_first = true; !take_if(closer); is_first = false) {
            Variant item = value(depth + 1);
            if (take_if(':')) {
                list.members.push_back({std::move(item.text), value(depth + 1)});
            } else {
                list.numbers.insert(list.numbers.end(), item.numbers.begin(), item.numbers.end());
                if (is_first) {
                    list.text = std::move(item.text);
                    list.stride = item.type.empty() ? item.stride : item.numbers.size();
                }
            }
            if (!take_if(',') && peek() != closer) fail_expecting(quote(std::string(1, closer)));
        }
    }

    std::string_view rest_;
    json::Location here_;
};

}  // namespace

const Variant* find(const std::vector<Property>& properties, std::string_view name) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &found->value;
}

std::string Section::attribute(std::string_view name) const {
    const Variant* value = godot::find(heading, name);
    return value != nullptr ? value->text : "";
}

double Section::number(std::string_view name, double otherwise) const {
    const Variant* value = find(name);
    if (value == nullptr) return otherwise;
    if (value->numbers.size() != 1) value->location.fail(quote(name) + " must be a number");
    return value->numbers[0];
}

bool Section::flag(std::string_view name, bool otherwise) const {
    return number(name, otherwise ? 1 : 0) != 0;
}

std::vector<double> Section::numbers(std::string_view name, std::vector<double> otherwise) const {
    const Variant* value = find(name);
    if (value == nullptr) return otherwise;
    return value->numbers;
}

const Section* Document::find(std::string_view tag) const {
    const auto found = std::ranges::find(sections, tag, &Section::tag);
    return found == sections.end() ? nullptr : &*found;
}

Document parse_document(const SourceFile& file) {
    return {file.path, Parser(file).sections()};
}

bool is_document(std::string_view text) {
    return trim(text).starts_with("[gd_");
}

}  // namespace retrofx::hosts::godot
