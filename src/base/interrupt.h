#pragma once

#include <atomic>
#include <stdexcept>

namespace retrofx {

/// Thrown when a render is asked to stop, so that destructors remove its temporary files.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Safe to set from a signal handler.
inline std::atomic<bool> interrupt_requested{false};

/// A cancellation point for long loops.
inline void stop_if_interrupted() {
    if (interrupt_requested) throw Interrupted();
}

}  // namespace retrofx
