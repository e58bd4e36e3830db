#include "media/read/text_kind.h"

#include <algorithm>

#include "base/error.h"
#include "io/bytes.h"
#include "io/extension.h"
#include "io/utf8.h"

namespace retrofx::media {

std::optional<std::string> ascii_of(std::string head) {
    if (has_utf16_bom(head)) std::erase(head, '\0');
    const auto is_control = [](unsigned char each) {
        return each < ' ' &&
               std::string_view("\a\b\t\n\f\r\x1a\x1b").find(static_cast<char>(each)) ==
                   std::string_view::npos;
    };
    if (std::ranges::any_of(head, is_control)) return std::nullopt;
    std::erase_if(head, [](unsigned char each) { return each > 0x7f; });
    return head.erase(0, head.find_first_not_of(" \t\r\n"));
}

TextKind text_kind(const InputFile& file) {
    constexpr std::int64_t kEndBytes = 16384;
    const std::string head = ascii_of(read_part(file, 0, kEndBytes)).value_or("");
    // A damaged map then gets its reader's error, with a line.
    const std::string extension = extension_of(file.name());
    if (!head.empty() && (extension == ".tmx" || extension == ".tmj")) return TextKind::Map;
    if (head.starts_with('<')) {
        const std::size_t root = head.find("<map");
        const bool is_map =
            root != std::string::npos && head.find("tilewidth", root) != std::string::npos;
        return is_map ? TextKind::Map : TextKind::Other;
    }
    if (!head.starts_with('{') && !head.starts_with('/')) return TextKind::Other;

    // Tiled sorts its keys, so those that name the format follow the layers.
    const std::string ends =
        head + read_part(file, std::max(file.size() - kEndBytes, kEndBytes), kEndBytes);
    const auto has = [&](std::string_view part) { return ends.find(part) != std::string::npos; };
    if (extension == ".cast" ||
        (has(R"("version")") && (has("}\n[") || has("}\r\n[") || has(R"("stdout")"))))
        return TextKind::Cast;
    if (has(R"("layers")") &&
        (has(R"("tilewidth")") || has(R"("infinite")") || has(R"("objectgroup")")))
        return TextKind::Map;
    return has(R"("frames")") && has(R"("frame")") ? TextKind::Atlas : TextKind::Other;
}

TextKind text_kind(const std::filesystem::path& path) {
    try {
        return text_kind(InputFile(path));
    } catch (const InputError&) {
        return TextKind::Other;
    }
}

}  // namespace retrofx::media
