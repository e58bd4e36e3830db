#pragma once

#include "hosts/files.h"

namespace retrofx::hosts::isf {

/// The JSON in the first comment that holds an object. As in other players, the last of two equal
/// keys counts, and text may run over lines or be in any encoding.
json::Value json_comment_of(const SourceFile& file);

}  // namespace retrofx::hosts::isf
