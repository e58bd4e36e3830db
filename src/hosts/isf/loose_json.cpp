#include "hosts/isf/loose_json.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "hosts/header_comment.h"
#include "io/utf8.h"
#include "json/parse.h"

namespace retrofx::hosts::isf {
namespace {

/// Replaces each invalid UTF-8 byte with a question mark.
void fix_encoding(std::string& text) {
    for (std::size_t i = 0; i < text.size();) {
        const DecodedCodePoint next = decode_first(std::string_view(text).substr(i));
        if (!next.is_valid()) text[i] = '?';
        i += next.length;
    }
}

/// Joins the lines of the string that opens at `start`, and returns the index of its closing quote.
std::size_t fix_string(std::string& text, std::size_t start) {
    std::size_t end = start + 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    // If no delimiter follows, a quote is missing. The text is then left for the parser to report.
    const std::size_t next = text.find_first_not_of(" \t\n", end + 1);
    if (next != std::string::npos &&
        std::string_view(",]}").find(text[next]) != std::string::npos) {
        for (std::size_t i = start; i < end; ++i) {
            if (text[i] == '\n' || text[i] == '\t') text[i] = ' ';
        }
    }
    return end;
}

/// Makes loose JSON valid without moving any byte, so that errors point to the file's own columns.
std::string fixed_json(std::string text) {
    fix_encoding(text);
    std::vector<std::map<std::string, std::size_t>> open;  // Key offsets in each open object.
    std::size_t repeats = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.compare(i, 2, "//") == 0) i = std::min(text.find('\n', i), text.size() - 1);
        if (text[i] == '{') open.emplace_back();
        if (text[i] == '}' && !open.empty()) open.pop_back();
        if (text[i] != '"') continue;

        const std::size_t start = i + 1;
        i = fix_string(text, i);
        const std::size_t next = text.find_first_not_of(" \t\n", i + 1);
        if (open.empty() || next == std::string::npos || text[next] != ':') continue;
        const auto [key, is_new] = open.back().emplace(text.substr(start, i - start), start);
        if (is_new) continue;
        std::string unknown =
            std::to_string(++repeats);  // Rename the earlier key to an unused one.
        unknown.resize(key->first.size(), ' ');
        text.replace(std::exchange(key->second, start), unknown.size(), unknown);
    }
    return text;
}

}  // namespace

json::Value json_comment_of(const SourceFile& file) {
    const std::optional<std::string> comment = header_comment(file.text);
    if (!comment) file.start.fail("an ISF shader starts with JSON in a comment: /*{ ... }*/");
    return json::parse(fixed_json(*comment), *file.start.origin);
}

}  // namespace retrofx::hosts::isf
