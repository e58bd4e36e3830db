#pragma once

#include <optional>

#include "graph/plan.h"
#include "preset/composition.h"

namespace retrofx::jobs {

/// The options that decide what is drawn.
struct SceneRequest {
    preset::Request preset;
    std::optional<scene::SizeRule> size;
    bool no_fuse = false;

    graph::Fusing fusing() const { return no_fuse ? graph::Fusing::Off : graph::Fusing::On; }
    scene::SizeRule resize() const { return size.value_or(scene::SizeRule()); }
};

}  // namespace retrofx::jobs
