#pragma once

#include <string>

namespace retrofx::gl {

struct Device;

/// llvmpipe gives all the loops of a shader 65,535 iterations together. After those it ends each
/// loop at its first iteration, and reports nothing. So a last loop that should repeat tells.
class LoopAlarm {
public:
    /// Whether the current context's device has that limit.
    static bool is_needed_on(const Device& device);

    /// A vertex or fragment shader with that last loop added.
    static std::string added_to(const std::string& shader);

    /// One may live at a time.
    LoopAlarm();
    ~LoopAlarm();
    LoopAlarm(const LoopAlarm&) = delete;
    LoopAlarm& operator=(const LoopAlarm&) = delete;

    /// Whether any such shader has used up its iterations. Waits for drawing to end.
    bool has_rung() const;

private:
    unsigned buffer_ = 0;
};

}  // namespace retrofx::gl
