#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "base/frame_times.h"
#include "base/image.h"
#include "base/time.h"
#include "gif/lookahead.h"
#include "gif/painter.h"

namespace retrofx::gif {

/// Browsers play a shorter delay as a tenth of a second.
constexpr int kMinDelayCs = 2;

struct Clip {
    Size size;
    Rational fps;
    FrameIndex frames = 0;
    bool opaque = false;                    ///< Known to have no transparent pixel.
    double quality = 100;                   ///< From 1.
    double hold_seconds = 0;                ///< Added to the last frame.
    std::optional<DelaySchedule> schedule;  ///< In centiseconds; absent for a constant rate.
};

/// One frame, as libav's muxer takes it. The first starts with the file's header.
struct Packet {
    Bytes bytes;
    std::int64_t start_cs = 0;
    std::int64_t delay_cs = 0;
};

/// Turns a clip's pictures into packets, a bounded number of frames behind them.
class Encoder {
public:
    Encoder(const Clip& clip, std::function<void(const Packet&)> deliver);

    /// Takes each Rgba8 picture in turn.
    void add(const ImagePtr& picture);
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
    bool starts_clear_ = false;

    Lookahead window_;
    FrameCoder coder_;
    std::optional<Patch> held_;  ///< Its delay is not known until the next one.
    std::int64_t held_start_cs_ = 0;
};

}  // namespace retrofx::gif
