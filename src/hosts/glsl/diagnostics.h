#pragma once

// Translates glslang's errors to the author's files, lines and names.

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// Throws the first error in the log. `expanded` is the source map's text with the same line
/// numbers, and with macros expanded if preprocessing succeeded.
[[noreturn]] void fail_to_parse(std::string_view log, const SourceMap& source_map,
                                const std::string& expanded);

[[noreturn]] void fail_to_link(std::string_view log, const SourceMap& source_map);

/// A generated name, and the name that the author wrote.
using Renaming = std::pair<std::string_view, std::string_view>;

std::string in_authors_words(std::string message, std::initializer_list<Renaming> renamings);

}  // namespace retrofx::hosts
