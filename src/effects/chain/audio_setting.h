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

/// Returns the tracks that `holder`'s "audio_track" selects. Throws InputError if one is missing.
media::AudioTracks read_audio_tracks(const param::Setting& holder);

/// A preset's key "audio".
param::Spec audio_spec();

/// The position of a preset's "audio", in seconds of the whole render.
struct AudioPlacement {
    double lead = 0;  ///< Like footage, audio that plays at time 0 starts this much earlier.
    double end = 0;   ///< The preset's end. A "fade_out" ends here, or at the file's end if sooner.
};

/// Where a track joins the chain's own audio.
enum class TrackInsert { BeforeEffects, AfterEffects };

/// The mix of those tracks of "audio" that join there, or null. `clock` is the preset's clock, and
/// `beside` is the chain's audio at that point, under which a track may duck.
media::Audio read_audio(const param::Setting& audio, TrackInsert insert, const media::Audio& beside,
                        const Clock& clock, AudioPlacement placement,
                        std::vector<std::string>& warnings);

}  // namespace retrofx::effects
