#pragma once

#include <optional>

#include "effects/effect.h"

namespace retrofx::effects {

/// The part of a source that its "trim" picks, in seconds.
struct Trim {
    double from = 0;
    std::optional<double> until;  ///< Nothing if neither the trim nor the source has an end.

    static param::Spec spec();

    /// `length` is the whole source's. Throws InputError if the trim leaves none of it.
    static Trim of(const param::Setting& source, std::optional<double> length = {});
    static Trim parse(const json::Value& written, std::optional<double> length);

    /// Silences what follows the part. `clock` is the one that Clock::trimmed() made for it.
    media::Audio cut(const media::Audio& audio, const Clock& clock) const;
};

/// Applies the "trim" of a source that does not apply it itself, by starting its clock early.
/// `duration` is the one written beside the source, which stands in for a length of its own.
Source trimmed(const Source& source, const param::Setting& settings, double duration);

}  // namespace retrofx::effects
