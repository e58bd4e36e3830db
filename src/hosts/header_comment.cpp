#include "hosts/header_comment.h"

#include "base/strings.h"

namespace retrofx::hosts {

bool starts_as_json(std::string_view text) {
    return trim(text).starts_with('{') || trim(text).starts_with('[');
}

std::optional<std::string> header_comment(std::string_view code) {
    constexpr std::size_t kNone = std::string_view::npos;
    for (std::size_t at = code.find('/'); at != kNone; at = code.find('/', at + 1)) {
        const bool is_block = code.substr(at).starts_with("/*");
        if (!is_block && !code.substr(at).starts_with("//")) continue;
        const std::size_t start = at + 2;
        const std::size_t end = code.find(is_block ? "*/" : "\n", start);
        if (end == kNone) break;
        const std::string_view comment = code.substr(start, end - start);
        if (is_block && trim(comment).starts_with('{')) {
            std::string blanks(code.substr(0, start));
            for (char& each : blanks) each = each == '\n' ? '\n' : ' ';
            return blanks.append(comment);
        }
        at = is_block ? end + 1 : end;
    }
    return std::nullopt;
}

}  // namespace retrofx::hosts
