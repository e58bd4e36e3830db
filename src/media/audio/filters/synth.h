#pragma once

#include <vector>

#include "base/hash.h"
#include "media/audio/graph.h"

namespace retrofx::media {

enum class Sound {
    Hiss,  ///< White noise with an RMS level of 1.
    Static,
    Glitch,
    PowerOn,
    PowerOff,
    KeyClick,
    Blip,
    Bell,
};

/// The time in which PowerOn and PowerOff die away.
constexpr double kPowerSeconds = 0.8;

/// One playing of a sound, on the whole render's timeline. Times are seconds.
struct Cue {
    Sound sound = Sound::Hiss;
    double start = 0;
    double length = 0;
    Seed seed = 0;
    double period = 0;  ///< If not 0, a steady sound repeats after this time, as its loop does.
};

/// Each sample is a function of its time alone.
Audio synthesised(std::vector<Cue> cues, const Envelope& volume);

}  // namespace retrofx::media
