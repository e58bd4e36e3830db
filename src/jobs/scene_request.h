#pragma once

#include "graph/plan.h"
#include "preset/composition.h"
#include "preset/overrides.h"

namespace retrofx::jobs {

/// The flags that decide what is drawn, as they were typed.
struct SceneRequest {
    preset::Request preset;
    std::optional<std::string> size;
    bool no_fuse = false;

    graph::Fusing fusing() const { return no_fuse ? graph::Fusing::Off : graph::Fusing::On; }

    scene::SizeRule resize() const {
        return size ? scene::SizeRule(preset::from_flag("--size", *size)) : scene::SizeRule();
    }
};

}  // namespace retrofx::jobs
