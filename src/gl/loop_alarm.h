#pragma once

// llvmpipe gives all the loops of a shader 65,535 turns together. After those it ends each loop at
// its first turn, and reports nothing. So a last loop that should make two turns tells.

#include <string>

namespace retrofx::gl {

struct Device;

/// The fragment shader with that last loop, if it is a hosted one with loops, for llvmpipe.
std::string with_loop_alarm(const std::string& fragment, const Device& device);

/// Whether a shader has used up its turns since the last call. Waits for drawing to end.
bool take_loop_alarm();

inline constexpr const char* kLoopWarning =
    "a shader's loops were cut short, so the picture may be wrong: llvmpipe allows them 65,535 "
    "turns for a pixel; lower its counts of steps, or use a GPU";

}  // namespace retrofx::gl
