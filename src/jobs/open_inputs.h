#pragma once

#include "jobs/scene_request.h"

namespace retrofx::jobs {

/// Opens the preset and all its inputs without rendering, so that an InputLog records them.
inline void open_inputs(const SceneRequest& scene) {
    preset::compose(preset::load(scene.preset), scene.resize());
}

}  // namespace retrofx::jobs
