#include "jobs/batch/reports/markup.h"

#include <cctype>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/utf8.h"

namespace retrofx::jobs::batch {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char32_t each : decode_utf8(printable(text))) {
        if (each < 0x7f &&
            std::u32string_view(U"<>&\"'\n").find(each) == std::u32string_view::npos) {
            result += static_cast<char>(each);
        } else {
            const bool is_banned_in_xml = each == 0xfffe || each == 0xffff;
            result += fmt::format("&#{};", std::uint32_t{is_banned_in_xml ? U'\ufffd' : each});
        }
    }
    return result;
}

std::string url_of(std::string_view path) {
    std::string url;
    for (const unsigned char byte : path) {
        const bool is_plain =
            std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '-' || byte == '_';
        url += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return url;
}

std::string path_of_url(std::string_view url) {
    std::string path;
    for (std::size_t i = 0; i < url.size(); ++i) {
        const bool is_plain = url[i] != '%';
        path += is_plain
                    ? url[i]
                    : static_cast<char>(std::stoi(std::string(url.substr(i + 1, 2)), nullptr, 16));
        if (!is_plain) i += 2;
    }
    return path;
}

}  // namespace retrofx::jobs::batch
