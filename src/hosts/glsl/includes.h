#pragma once

#include "hosts/files.h"
#include "hosts/glsl/tokens.h"

namespace retrofx::hosts {

/// Tokenises a file, with each `#include "FILE"` replaced by that file's tokens. A file that is
/// already included is skipped. Throws InputError.
Tokens tokens_with_includes(const SourceFile& file);

}  // namespace retrofx::hosts
