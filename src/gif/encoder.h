#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/image.h"
#include "base/time.h"
#include "gif/palette.h"
#include "gif/patch.h"

namespace retrofx::gif {

struct Clip {
    Size size;
    Rational fps;
    FrameIndex frames = 0;
    bool opaque = false;  ///< Known to have no transparent pixel.
};

/// One frame, as libav's muxer takes it. The first starts with the file's header.
struct Packet {
    Bytes bytes;
    std::int64_t start_cs = 0;
    std::int64_t delay_cs = 0;
};

/// Turns a clip's pictures into packets, holding back one: a frame's delay, and whether it must be
/// cleared away, depend on the next.
class Encoder {
public:
    Encoder(const Clip& clip, std::function<void(const Packet&)> deliver);

    /// Takes each Rgba8 picture in turn.
    void add(const ImagePtr& picture);
    void finish();

private:
    std::int64_t start_cs_of(FrameIndex frame) const;
    void clear_for(const Image& picture);
    Patch paint(const Image& picture);
    void release_held(std::int64_t end_cs);

    Clip clip_;
    std::function<void(const Packet&)> deliver_;
    std::int64_t end_cs_;
    FrameIndex next_frame_ = 0;
    ImagePtr latest_;

    Palette palette_;
    std::vector<Pixel> header_colors_;
    std::vector<Pixel> screen_;  ///< What a player shows.
    std::vector<Pixel> wanted_;  ///< What each of those pixels was painted to stand for.
    bool starts_clear_ = false;

    std::optional<Patch> held_;
    std::int64_t held_start_cs_ = 0;
};

}  // namespace retrofx::gif
