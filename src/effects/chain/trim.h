#pragma once

#include <optional>

#include "effects/effect.h"

namespace retrofx::effects {

/// The time range that a source's "trim" selects, in seconds.
struct Trim {
    double from = 0;
    std::optional<double> until;  ///< Unset if neither the trim nor the source has an end.

    static param::Spec spec();

    /// `length` is the untrimmed source's length. Throws InputError if the range is empty.
    static Trim of(const param::Setting& source, std::optional<double> length = {});
    static Trim parse(const json::Value& written, std::optional<double> length);

    /// Silences the audio after the range. `clock` must come from Clock::trimmed() for this range.
    media::Audio cut(const media::Audio& audio, const Clock& clock) const;
};

/// Applies "trim" to a source that does not handle it itself, by starting its clock early.
/// `duration` is the "duration" beside the source, and is used if the source has no length.
Source trimmed(const Source& source, const param::Setting& settings, double duration);

}  // namespace retrofx::effects
