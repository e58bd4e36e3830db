#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "media/write/patches.h"
#include "media/write/sink.h"

namespace retrofx::media {

/// The byte layout of an animated image that is a header, then patches with delays, then a trailer:
/// WebP or APNG.
class AnimationContainer {
public:
    /// Figures that are known only once the last frame is written.
    struct Totals {
        std::int64_t frames = 0;
        std::int64_t bytes = 0;
        bool has_alpha = false;  ///< Whether any patch has transparency.
    };

    struct EncodedPatch {
        Offset at;
        Size size;
        bool is_overlay = false;
        std::string bytes;
    };

    virtual ~AnimationContainer() = default;

    /// The colour change that a Patcher may ignore. See its constructor.
    virtual double tolerance() const { return 0; }

    /// Its length must not depend on `totals`, because it is rewritten in place at the end.
    virtual std::string header(const Totals& totals) const = 0;

    /// Must be thread-safe.
    virtual std::string compress(const Image& pixels) const = 0;

    /// The bytes of the file's frame number `index`.
    virtual std::string frame(const EncodedPatch& patch, std::int64_t index,
                              std::int64_t delay_ms) const = 0;

    virtual std::string trailer() const { return {}; }
};

/// The sink's Format::stored_fps.
double animation_fps(Rational fps);

/// Opens a sink that stores only changed regions, merges equal frames and holds the last frame.
std::unique_ptr<FrameSink> open_animation_sink(const std::string& name,
                                               const SinkSettings& settings,
                                               std::unique_ptr<const AnimationContainer> format);

}  // namespace retrofx::media
