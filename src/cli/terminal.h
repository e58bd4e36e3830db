#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace retrofx::cli {

/// Writes a command's result to standard output. Throws WorkError if the write fails.
void print(std::string_view text);

/// These write a line to standard error, escaping any control characters in it.
void log_line(std::string_view line);
void log_warning(const std::string& message);
void log_error(const std::string& message);

/// Word-wraps text, and indents every line but the first.
std::string wrapped(std::string_view text, std::size_t indent);

/// Formats rows as two columns: a name, and its word-wrapped description.
std::string two_columns(const std::vector<std::pair<std::string, std::string>>& rows);

}  // namespace retrofx::cli
