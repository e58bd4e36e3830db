#pragma once

// libav's headers, and smart pointers for its objects. This header is private to media/.

#include <cstdint>
#include <memory>
#include <new>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

namespace retrofx::media {

/// A deleter for libav's free functions that take the pointer's address.
template <auto Free>
struct FreeWith {
    template <typename Object>
    void operator()(Object* object) const {
        Free(&object);
    }
};

using AvPacket = std::unique_ptr<AVPacket, FreeWith<av_packet_free>>;
using AvFrame = std::unique_ptr<AVFrame, FreeWith<av_frame_free>>;
using AvCodec = std::unique_ptr<AVCodecContext, FreeWith<avcodec_free_context>>;

template <typename Object>
Object* allocated(Object* object) {
    if (object == nullptr) throw std::bad_alloc();
    return object;
}

struct FreeIo {
    void operator()(AVIOContext* io) const {
        av_freep(static_cast<void*>(&io->buffer));  // libav may have reallocated the buffer.
        avio_context_free(&io);
    }
};
using AvIo = std::unique_ptr<AVIOContext, FreeIo>;

/// A custom input. `seek` may be null.
inline AvIo make_io(void* opaque, int (*read)(void*, std::uint8_t*, int),
                    std::int64_t (*seek)(void*, std::int64_t, int)) {
    constexpr int kBufferBytes = 1 << 16;
    auto* buffer = static_cast<std::uint8_t*>(allocated(av_malloc(kBufferBytes)));
    return AvIo(
        allocated(avio_alloc_context(buffer, kBufferBytes, 0, opaque, read, nullptr, seek)));
}

inline AvPacket make_packet() {
    return AvPacket(allocated(av_packet_alloc()));
}

inline AvFrame make_frame() {
    return AvFrame(allocated(av_frame_alloc()));
}

/// libav's error message for a negative status.
inline std::string av_message(int status) {
    char message[AV_ERROR_MAX_STRING_SIZE] = {};
    av_strerror(status, message, sizeof message);
    return message;
}

/// Turns off libav's log, since only cli/ may print. Call this before opening anything.
inline void silence_libav() {
    av_log_set_level(AV_LOG_QUIET);
}

}  // namespace retrofx::media
