#pragma once

#include <string>

namespace retrofx::jobs {

/// Of the program: "1.2.3".
std::string version();

}  // namespace retrofx::jobs
