#pragma once

#include <new>
#include <string>
#include <system_error>

namespace retrofx {

/// The message to print for an exception. It replaces standard library messages that name no cause.
inline std::string cause_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of memory";
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) {
        return "cannot start a thread: out of memory, or at the limit on processes";
    }
    return error.what();
}

}  // namespace retrofx
