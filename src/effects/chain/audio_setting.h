#pragma once

#include <string>
#include <vector>

#include "effects/effect.h"
#include "media/audio/graph.h"
#include "param/setting.h"
#include "param/spec.h"

namespace retrofx::effects {

/// The key "audio_track", for an object that also has a "path".
param::Spec audio_track_spec();

/// The tracks that `holder`'s "audio_track" picks. Throws InputError if the file lacks one.
media::AudioTracks read_audio_tracks(const param::Setting& holder);

/// A preset's key "audio".
param::Spec audio_spec();

/// Where a preset's "audio" lies, in seconds of the whole render.
struct AudioPlacement {
    double lead = 0;  ///< Like footage, audio that plays at time 0 starts this much earlier.
    double end = 0;   ///< Of the preset. A "fade_out" ends here, unless the file ends sooner.
};

/// Null if the preset has no "audio". `clock` is the preset's.
media::Audio read_audio(const param::Setting& audio, const Clock& clock, AudioPlacement placement,
                        std::vector<std::string>& warnings);

}  // namespace retrofx::effects
