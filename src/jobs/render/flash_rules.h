#pragma once

#include <cmath>

#include "render/flash/flash_check.h"

namespace retrofx::jobs {

/// How an output will be played. `loops` says that the whole clip is made to go round.
inline render::FlashRules flash_rules(media::Format format, const media::SinkSettings& settings,
                                      bool loops) {
    using media::Format;
    if (format == Format::Gif || format == Format::Webp || format == Format::Apng) {
        return {.fps = settings.fps,
                .repeats = settings.plays != 1,
                .pause = std::llround(settings.hold * settings.fps.value())};
    }
    return {settings.fps, loops && settings.frames.count() == settings.whole_count};
}

}  // namespace retrofx::jobs
