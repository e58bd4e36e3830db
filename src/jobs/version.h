#pragma once

#include <string>

namespace retrofx::jobs {

/// The release's number: "1.2.3".
std::string version();

/// 16 hex digits that change with any source or embedded file. cmake/source_digest.cmake defines
/// it.
const char* source_digest();

/// Tells apart builds that may draw differently: "1.2.3 (build 0123456789abcdef)".
std::string build_id();

}  // namespace retrofx::jobs
