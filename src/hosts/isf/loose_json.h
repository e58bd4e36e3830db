#pragma once

#include "hosts/files.h"

namespace retrofx::hosts::isf {

/// Parses the JSON in the first comment that holds an object. As in other players, the last of
/// duplicate keys wins, and strings may span lines or be in any encoding.
json::Value json_comment_of(const SourceFile& file);

}  // namespace retrofx::hosts::isf
