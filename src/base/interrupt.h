#pragma once

#include <atomic>
#include <stdexcept>

namespace retrofx {

/// Unwinds a render that was asked to stop, so that its temporary files are removed.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Safe to set from a signal handler.
inline std::atomic<bool> interrupt_requested{false};

/// Long loops call this.
inline void stop_if_interrupted() {
    if (interrupt_requested) throw Interrupted();
}

}  // namespace retrofx
