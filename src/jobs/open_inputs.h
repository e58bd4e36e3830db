#pragma once

#include "jobs/scene_request.h"

namespace retrofx::jobs {

/// Opens the preset and all that it reads, for an InputLog to list. It draws nothing.
inline void open_inputs(const SceneRequest& scene) {
    preset::compose(preset::load(scene.preset), scene.resize());
}

}  // namespace retrofx::jobs
