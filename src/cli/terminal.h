#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace retrofx::cli {

/// A command's result goes to standard output. Throws WorkError if it cannot be written.
void print(std::string_view text);

/// All else goes to standard error. Control characters in users' text are shown, never obeyed.
void tell(std::string_view line);
void tell_warning(const std::string& message);
void tell_error(const std::string& message);

/// Breaks text between words, and indents every line but the first.
std::string wrapped(std::string_view text, std::size_t indent);

/// Names down the left, with wrapped text beside each.
std::string two_columns(const std::vector<std::pair<std::string, std::string>>& rows);

}  // namespace retrofx::cli
