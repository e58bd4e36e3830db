#pragma once

#include <functional>

namespace retrofx::media {

/// While it exists, calls `on_error` for each error that `source`, a format or codec context, logs
/// on this thread. Some demuxers and decoders skip damage and report it only in the log.
class ErrorWatch {
public:
    ErrorWatch(const void* source, std::function<void()> on_error);
    ~ErrorWatch();
    ErrorWatch(const ErrorWatch&) = delete;
    ErrorWatch& operator=(const ErrorWatch&) = delete;

    void notify(const void* source) const;

private:
    const void* source_;
    std::function<void()> on_error_;
    const ErrorWatch* outer_;
};

}  // namespace retrofx::media
