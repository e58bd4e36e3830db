#pragma once

#include <variant>
#include <vector>

#include "media/audio/audio.h"
#include "media/audio/envelope.h"
#include "media/audio/filter.h"
#include "media/audio/tracks.h"
#include "media/time_map.h"

namespace retrofx::media {

/// Part of a file's audio, placed on the whole render's timeline. All times are seconds.
struct AudioClip {
    AudioTracks tracks;
    double skip = 0;               ///< Seconds into the file, from its first video frame if any.
    TimeMap speed;                 ///< Time-stretches without changing the pitch.
    double start = 0;              ///< On the render's timeline.
    double end = kEndlessSeconds;  ///< The clip ends earlier if its file does.
    Envelope volume = 1;
};

struct AudioNode {
    struct Mix {};
    struct Delay {
        SampleIndex samples = 0;
    };
    struct Reverse {
        SampleIndex pivot = 0;
    };

    std::variant<AudioClip, Envelope, Mix, Delay, Reverse, FilterFactory> operation;
    std::vector<Audio> inputs;  ///< No input is null.
    SampleRange extent;         ///< The node is silent outside this range.
};

// These functions accept null inputs, and return null if the result is silent.

Audio play(AudioClip clip);

Audio with_gain(const Audio& input, const Envelope& gain);

/// Silences `input` before `from` and after `until`, which are seconds.
Audio gated(const Audio& input, double from, double until);

/// Adds the inputs. Audio that several of them share, such as a named chain's in two layers, is
/// not doubled: its gains add up to 1 at most.
Audio mixed(std::vector<Audio> inputs);

/// Mixes two inputs. A `share` of 0 gives only `from`, and 1 only `to`.
Audio cross_faded(const Audio& from, const Audio& to, const Envelope& share);

Audio delayed(const Audio& input, double seconds);

/// Mirrors `input` in time about `pivot_seconds`.
Audio reversed(const Audio& input, double pivot_seconds);

/// The part of `input` from 0 to `period`, with `margin` of the loops before and after it. A
/// filter's state then does not jump at the seam. All times are seconds.
Audio wrapped(const Audio& input, double period, double margin);

/// The filter's output within `extent`. A null input is silence, to which a generator adds.
Audio filtered(const Audio& input, SampleRange extent, FilterFactory filter);

/// The audible files, listed once for each distinct selection of their tracks.
std::vector<AudioTracks> audible_tracks(const Audio& audio);

}  // namespace retrofx::media
