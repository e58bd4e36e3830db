#include "io/typed_text.h"

#include <algorithm>
#include <climits>
#include <string_view>

#include <fmt/core.h>

#include "base/error.h"
#include "io/root.h"

namespace retrofx {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// Restores the text as typed in JSON, which parses the "\n" of "shots\new.png" as a newline.
std::string with_escapes_undone(std::string_view path) {
    constexpr std::string_view kEscaped = "\b\f\n\r\t";
    constexpr std::string_view kLetters = "bfnrt";
    std::string typed;
    for (const char each : path) {
        const std::size_t escape = kEscaped.find(each);
        if (escape != kNowhere) typed += '\\';
        typed += escape != kNowhere ? kLetters[escape] : each;
    }
    return typed;
}

std::string_view fault_of(std::string_view path) {
    if (path.find('\\') != kNowhere) return "has a backslash; write / instead";
    if (path.find("://") != kNowhere) return "is a URL; only files are opened, so download it";
    if (path.starts_with("“") || path.starts_with("‘")) return "is in curly quotes; leave them out";
    const auto is_control = [](unsigned char byte) { return byte < 0x20; };
    return std::ranges::any_of(path, is_control) ? "has a control character" : "";
}

}  // namespace

std::optional<std::string> mistake_in_path(const std::string& typed,
                                           const std::filesystem::path& folder) {
    if (typed.size() >= PATH_MAX) {
        return fmt::format("this path is longer than the limit of {} bytes", PATH_MAX - 1);
    }
    const std::string shown = with_escapes_undone(typed);
    const std::string_view fault = fault_of(shown);
    if (fault.empty()) return std::nullopt;

    const std::filesystem::path path = folder / typed;
    std::error_code missing;
    if (typed.find('\0') == kNowhere && Root::allows(path, Use::Read) && exists(path, missing)) {
        return std::nullopt;
    }
    return fmt::format("the path {} {}", quote(shown), fault);
}

}  // namespace retrofx
