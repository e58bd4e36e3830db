#include "cli/terminal.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"

namespace retrofx::cli {
namespace {

constexpr std::size_t kColumns = 100;

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw WorkError("cannot write to standard output: " + system_message(errno));
    }
}

void log_line(std::string_view line) {
    std::fputs((printable(line) + '\n').c_str(), stderr);
}

void log_warning(const std::string& message) {
    log_line("warning: " + message);
}

void log_error(const std::string& message) {
    log_line("error: " + message);
}

std::string wrapped(std::string_view text, std::size_t indent) {
    std::string result;
    std::size_t column = indent;
    for (const std::string_view word : split(text, ' ')) {
        if (column > indent) {
            const bool fits = column + 1 + word.size() <= kColumns;
            result += fits ? " " : '\n' + std::string(indent, ' ');
            column = fits ? column + 1 : indent;
        }
        result += word;
        column += word.size();
    }
    return result;
}

std::string two_columns(const std::vector<std::pair<std::string, std::string>>& rows) {
    std::size_t width = 0;
    for (const auto& [name, text] : rows) width = std::max(width, name.size());
    std::string result;
    for (const auto& [name, text] : rows) {
        result += fmt::format("  {:{}}  {}\n", name, width, wrapped(text, width + 4));
    }
    return result;
}

}  // namespace retrofx::cli
