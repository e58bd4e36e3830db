#pragma once

#include <string>

#include "scene/source.h"

namespace retrofx::scene {

/// The named chains that a source can show. Canvas::chains holds those of the enclosing preset.
class ChainLibrary {
public:
    virtual ~ChainLibrary() = default;

    /// Describes a chain as a Source with no `draw`. Throws InputError for an unknown name.
    virtual Source open(const param::Setting& name, Scene& scene) = 0;

    /// Draws a chain that has been opened. `viewer` is the clock of the source that shows it, and
    /// `is_data` is from that source's canvas.
    virtual Picture draw(const std::string& name, const Clock& viewer, bool is_data,
                         Scene& scene) = 0;
};

}  // namespace retrofx::scene
