#pragma once

#include <string>

namespace retrofx::jobs {

/// The release version, such as "1.2.3".
std::string version();

/// 16 hex digits that change with any source or embedded file. Defined by
/// cmake/source_digest.cmake.
const char* source_digest();

/// Identifies a build, because two builds of one version may render differently: "1.2.3 (build
/// 0123456789abcdef)".
std::string build_id();

}  // namespace retrofx::jobs
