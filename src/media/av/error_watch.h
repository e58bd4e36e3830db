#pragma once

#include <functional>

namespace retrofx::media {

/// Some of libav's readers step over damage, and say so only in the log. While this lives, it
/// hears the errors that `source`, a format's or a codec's context, logs on this thread.
class ErrorWatch {
public:
    ErrorWatch(const void* source, std::function<void()> on_error);
    ~ErrorWatch();
    ErrorWatch(const ErrorWatch&) = delete;
    ErrorWatch& operator=(const ErrorWatch&) = delete;

    void hear(const void* source) const;

private:
    const void* source_;
    std::function<void()> on_error_;
    const ErrorWatch* outer_;
};

}  // namespace retrofx::media
