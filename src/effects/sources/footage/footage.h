#pragma once

// Helpers shared by the image, sequence and video sources.

#include "effects/effect.h"
#include "effects/sources/footage/framing.h"
#include "media/color/color_profile.h"
#include "media/read/probe.h"

namespace retrofx::effects {

param::Spec color_profile_spec();

/// Resolves the source's "color_profile". "auto" depends on whether the image is read as data.
media::ProfileUse profile_use_of(const param::Setting& settings, const Canvas& canvas);

/// The keys "speed" and "interpolation".
param::Table playback_params();

/// Probes a file, and reports any error at the setting's location.
media::MediaInfo probe_at(const param::Setting& setting, const std::filesystem::path& path);

/// The trimmed range of a clip and its playback speed.
class Playback {
public:
    Playback(const param::Setting& settings, double clip_seconds, Rational clip_fps,
             const Canvas& canvas);

    /// The playback time that has already elapsed at time 0.
    double lead_seconds() const { return lead_; }
    double first_second() const { return from_; }
    /// Its times count from the start of the lead.
    const media::TimeMap& speed() const { return speed_; }
    Rational fps() const { return fps_; }

    /// The playback duration, from time 0.
    double seconds() const { return speed_.played_seconds(until_ - from_) - lead_; }

    /// The position in the clip after `played` seconds, clamped to the trimmed range.
    double time_in_clip(double played) const;
    double clamped(double in_clip) const;

    /// The trimmed range, for analysis.
    analysis::Clip clip(std::function<analysis::Clip::Reader()> open) const {
        return {.from = from_, .until = until_, .fps = fps_, .open = std::move(open)};
    }

private:
    Rational fps_;
    double from_ = 0;
    double until_ = 0;
    media::TimeMap speed_;
    double end_margin_;
    double lead_ = 0;
};

/// Reads the frame at a time of the file. It returns the same pointer for a view while the frame
/// repeats.
using ViewReader = analysis::Clip::ViewReader;

/// Adds an animated input to the graph.
ImageId add_footage(const Builder& builder, const media::MediaInfo& info, const Playback& playback,
                    const Framing& framing, std::function<ViewReader()> open);

}  // namespace retrofx::effects
