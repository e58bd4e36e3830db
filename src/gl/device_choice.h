#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/context.h"

namespace retrofx::gl {

/// Is offered each device in turn, and takes the first that is wanted and meets the needs.
class DeviceChoice {
public:
    /// The arguments are Context's.
    DeviceChoice(std::string wanted, Needs needs);

    bool accepts(const Device& device);

    /// Why an earlier device was not taken. Empty if there was no such device.
    std::string warning() const;

    /// Says why none of those offered was taken.
    [[noreturn]] void fail() const;

private:
    bool is_wanted(std::size_t index) const;
    std::string shortfall() const;

    std::string wanted_;
    Needs needs_;
    std::vector<Device> offered_;
    std::optional<Device> too_old_;  ///< The first that was wanted, but falls short.
};

}  // namespace retrofx::gl
