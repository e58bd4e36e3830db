#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "base/frame_times.h"
#include "base/image.h"
#include "base/time.h"
#include "gif/frame_coder.h"
#include "gif/lookahead.h"

namespace retrofx::gif {

/// The minimum frame delay, in centiseconds. Browsers play a shorter one as 100 ms.
constexpr int kMinDelayCs = 2;

struct Clip {
    Size size;
    Rational fps;
    FrameIndex frames = 0;
    bool opaque = false;                    ///< Known to have no transparent pixel.
    double quality = 100;                   ///< From 1 to 100.
    double hold_seconds = 0;                ///< Extra duration of the last frame.
    std::optional<DelaySchedule> schedule;  ///< In centiseconds; absent for a constant rate.
};

/// One encoded frame for libav's GIF muxer. The first packet starts with the file header.
struct Packet {
    Bytes bytes;
    std::int64_t start_cs = 0;
    std::int64_t delay_cs = 0;
};

/// A lossy GIF encoder. Packets lag the input by up to the lookahead depth.
class Encoder {
public:
    Encoder(const Clip& clip, std::function<void(const Packet&)> deliver);

    /// Adds the next frame, which must be Rgba8.
    void add(const ImagePtr& image);
    void finish();

private:
    std::optional<std::int64_t> next_start_cs();
    std::int64_t start_cs_of(FrameIndex frame) const;
    Bounds part_to_clear() const;
    bool clears_apart() const;
    void code_next();
    void hold(Patch patch, std::int64_t start_cs);
    void release_held(std::int64_t end_cs);

    Clip clip_;
    std::function<void(const Packet&)> deliver_;
    std::int64_t end_cs_;
    std::int64_t last_start_cs_ = 0;
    FrameIndex next_frame_ = 0;
    bool starts_transparent_ = false;

    Lookahead window_;
    FrameCoder coder_;
    std::optional<Patch> held_;  ///< Buffered until the next patch determines its delay.
    std::int64_t held_start_cs_ = 0;
};

}  // namespace retrofx::gif
