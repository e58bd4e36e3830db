#pragma once

// What the sources that read files share.

#include "effects/effect.h"
#include "media/color/color_profile.h"
#include "media/read/probe.h"

namespace retrofx::effects {

param::Spec grid_spec();
param::Spec color_profile_spec();

/// What the source's "color_profile" asks for, where it is drawn.
media::ProfileUse profile_use_of(const Builder& builder);

/// "speed".
param::Table playback_params();

/// Probes a file, and points any error at the setting.
media::MediaInfo probe_at(const param::Setting& setting, const std::filesystem::path& path);

/// The source's "grid", or else its own pixels.
Size grid_of(const param::Setting& settings, Size pixels);

/// Which part of a clip plays, and how fast.
class Playback {
public:
    Playback(const param::Setting& settings, double clip_seconds, Rational clip_fps,
             const Canvas& canvas);

    /// How long it has played for at time 0, and the clip's time before that.
    double lead_seconds() const { return lead_; }
    double first_second() const { return from_; }
    double speed() const { return speed_; }

    /// How long it plays for, from time 0.
    double seconds() const { return (until_ - from_) / speed_ - lead_; }

    /// The clip's time after `played` seconds. At either end it holds.
    double time_in_clip(double played) const;

private:
    double from_ = 0;
    double until_ = 0;
    double speed_;
    double end_margin_;
    double lead_ = 0;
};

/// Adds frames that change over time, and samples them at the source's grid.
ImageId add_footage(const Builder& builder, const media::MediaInfo& info, const Playback& playback,
                    std::function<graph::Feed::Reader()> open);

}  // namespace retrofx::effects
