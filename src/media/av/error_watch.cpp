#include "media/av/error_watch.h"

#include <cstdarg>
#include <mutex>
#include <utility>

#include "media/av/libav.h"

namespace retrofx::media {
namespace {

thread_local const ErrorWatch* innermost = nullptr;

void on_log(void* source, int level, const char*, va_list) {
    if (level <= AV_LOG_ERROR && innermost != nullptr) innermost->notify(source);
}

}  // namespace

ErrorWatch::ErrorWatch(const void* source, std::function<void()> on_error)
    : source_(source), on_error_(std::move(on_error)), outer_(std::exchange(innermost, this)) {
    static std::once_flag once;
    std::call_once(once, av_log_set_callback, on_log);
}

ErrorWatch::~ErrorWatch() {
    innermost = outer_;
}

void ErrorWatch::notify(const void* source) const {
    if (source == source_) on_error_();
}

}  // namespace retrofx::media
