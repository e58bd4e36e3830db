#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "media/write/patches.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// A file that is a header, then patches with delays, then a trailer: WebP or APNG.
class AnimationFormat {
public:
    /// What is known only once the last frame is written.
    struct Totals {
        std::int64_t frames = 0;
        std::int64_t bytes = 0;
        bool has_alpha = false;  ///< In any patch.
    };

    struct Coded {
        Offset at;
        Size size;
        bool is_overlay = false;
        std::string bytes;
    };

    virtual ~AnimationFormat() = default;

    /// What a Patcher may leave undrawn.
    virtual double tolerance() const { return 0; }

    /// Of one length, whatever the totals: it is written again at the end.
    virtual std::string header(const Totals& totals) const = 0;

    /// Several threads may call this at once.
    virtual std::string compress(const Image& pixels) const = 0;

    /// The frame numbered `index` in the file.
    virtual std::string frame(const Coded& patch, std::int64_t index,
                              std::int64_t delay_ms) const = 0;

    virtual std::string trailer() const { return {}; }
};

/// At a constant rate, the sink keeps one frame in this many.
FrameIndex animation_stride(Rational fps);

/// Stores only what changes, merges equal frames, and holds the last one.
std::unique_ptr<FrameSink> open_animation_sink(const std::string& name,
                                               const SinkSettings& settings,
                                               std::unique_ptr<const AnimationFormat> format);

}  // namespace retrofx::media
