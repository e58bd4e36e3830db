#pragma once

#include <filesystem>
#include <memory>

#include "analysis/analysis.h"
#include "base/frame_view.h"
#include "media/color/color_profile.h"
#include "media/read/probe.h"

namespace retrofx::effects {

/// While any instance exists, presets that open the same unchanged video share its probe and its
/// analyses, and a render continues from the reader that the one before it left. That spares the
/// cells of a sheet and the jobs of a batch from repeating each other's decoding.
class KnownVideos {
public:
    KnownVideos();
    ~KnownVideos();
    KnownVideos(const KnownVideos&) = delete;
    KnownVideos& operator=(const KnownVideos&) = delete;
};

/// One version of a video file, with what has been learnt about it.
struct KnownVideo {
    std::filesystem::path path;
    media::MediaInfo info;
    bool is_shared = false;  ///< If not, `analyses` would last for only one composition.
    analysis::AnalysisCache analyses;

    /// Probes the file unless it is known. Each `use` has its own analyses. Throws InputError.
    static std::shared_ptr<KnownVideo> open(const std::filesystem::path& path,
                                            media::ProfileUse use);
};

/// A VideoReader that is taken over from an earlier render if possible, and left for a later one.
class RelayReader {
public:
    RelayReader(std::shared_ptr<const KnownVideo> video, media::ProfileUse use);
    ~RelayReader();
    RelayReader(const RelayReader&) = delete;
    RelayReader& operator=(const RelayReader&) = delete;

    ImagePtr view_at(double seconds, const FrameView& view);

    struct Position;

private:
    std::shared_ptr<const KnownVideo> video_;
    media::ProfileUse use_;
    std::unique_ptr<Position> position_;
};

}  // namespace retrofx::effects
