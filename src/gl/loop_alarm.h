#pragma once

#include <string>

namespace retrofx::gl {

struct Device;

/// Detects loops that llvmpipe cut short. It allows a shader 65,535 loop iterations in total, and
/// then silently exits every loop after one iteration. A sentinel loop at the end of the shader
/// raises the alarm if it exits early.
class LoopAlarm {
public:
    /// Whether the current context's device has that limit.
    static bool is_needed_on(const Device& device);

    /// Returns a vertex or fragment shader with the sentinel loop added.
    static std::string added_to(const std::string& shader);

    /// Only one may exist at a time.
    LoopAlarm();
    ~LoopAlarm();
    LoopAlarm(const LoopAlarm&) = delete;
    LoopAlarm& operator=(const LoopAlarm&) = delete;

    /// Whether any instrumented shader has reached the limit. Waits for drawing to finish.
    bool has_rung() const;

private:
    unsigned buffer_ = 0;
};

}  // namespace retrofx::gl
