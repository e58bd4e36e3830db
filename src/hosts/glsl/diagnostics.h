#pragma once

// Puts glslang's errors in the author's terms.

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// Throws the first error in the log. `expanded` is the listing's text, line for line, with its
/// macros put in if they could be.
[[noreturn]] void fail_to_parse(std::string_view log, const SourceMap& source_map,
                                const std::string& expanded);

[[noreturn]] void fail_to_link(std::string_view log, const SourceMap& source_map);

/// A name that a host made up, and what the author wrote.
using Renaming = std::pair<std::string_view, std::string_view>;

std::string in_authors_words(std::string message, std::initializer_list<Renaming> renamings);

}  // namespace retrofx::hosts
