#pragma once

#include <vector>

#include "jobs/job_callbacks.h"
#include "jobs/render/decimation.h"
#include "jobs/scene_request.h"
#include "media/write/formats.h"
#include "render/frame_loop.h"

namespace retrofx::jobs {

/// The inputs that all outputs of one render share.
struct RenderInputs {
    const SceneRequest& scene;
    const preset::Preset& preset;
    const preset::Composition& composition;  ///< At the requested size.
    const media::SinkSettings& settings;
    const JobCallbacks& callbacks;

    /// The preset drawn at `size`, as --size would draw it.
    preset::Composition composed_at(Size size) const;
};

/// The clip at one size and frame rate. The preset is drawn at that size, not scaled afterwards.
class Rendition {
public:
    /// Needs no GL context.
    Rendition(const RenderInputs& job, Size size, Decimation decimation);

    const scene::Scene& scene() const { return composition_.scene; }

    /// The settings of a sink for `frames`, which are numbered as in the clip.
    media::SinkSettings settings_for(FrameRange frames) const;

    /// The target for a sink that gets a whole output, which is checked for flashing as it will
    /// play.
    render::Target target_for(media::FrameSink& sink, const media::Format& format,
                              const media::SinkSettings& settings) const;

    /// Uses up the graph, so it can be called only once.
    render::Rendered draw(const std::vector<render::Target>& targets);

private:
    std::vector<Timestamp> timestamps() const;

    RenderInputs job_;
    preset::Composition composition_;
    Decimation decimation_;
};

}  // namespace retrofx::jobs
