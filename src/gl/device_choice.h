#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/context.h"

namespace retrofx::gl {

/// Selects the first device that matches --device and meets the render's requirements.
class DeviceChoice {
public:
    /// Takes the same arguments as Context.
    DeviceChoice(std::string wanted, Needs needs);

    bool accepts(const Device& device);

    /// Explains why an earlier matching device was skipped. It is empty if none was.
    std::string warning() const;

    /// Throws an error that explains why no device was accepted.
    [[noreturn]] void fail() const;

private:
    bool is_wanted(std::size_t index) const;
    std::string shortfall() const;

    std::string wanted_;
    Needs needs_;
    std::vector<Device> offered_;
    std::optional<Device> too_old_;  ///< The first matching device whose GLSL is too old.
};

}  // namespace retrofx::gl
