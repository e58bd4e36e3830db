#pragma once

#include <cmath>

#include "media/write/formats.h"
#include "render/flash/flash_check.h"

namespace retrofx::jobs {

/// How an output will be played back, for the flash check. `loops` is whether the whole clip is a
/// seamless loop.
inline render::FlashRules flash_rules(const media::Format& format,
                                      const media::SinkSettings& settings, bool loops) {
    if (format.is_animated_image()) {
        return {.fps = settings.fps,
                .repeats = settings.plays != 1,
                .pause = std::llround(settings.hold * settings.fps.value())};
    }
    return {settings.fps, loops && settings.frames.count() == settings.whole_count};
}

}  // namespace retrofx::jobs
