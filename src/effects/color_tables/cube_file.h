#pragma once

#include <filesystem>
#include <vector>

#include "base/geometry.h"

namespace retrofx::effects {

/// An Adobe or Resolve .cube file: a 1D LUT (curves), a 3D LUT (cube), or both in that order.
struct CubeFile {
    struct Table {
        int size = 0;  ///< Entries along an axis; 0 if the file has no such table.
        Vec4 min{};    ///< The input value of the first entry.
        Vec4 max{1, 1, 1, 1};
    };

    Table curves;
    Table cube;
    /// The curves' entries, and then the cube's with red changing fastest.
    std::vector<std::array<float, 4>> entries;
};

/// Throws InputError.
CubeFile read_cube_file(const std::filesystem::path& path);

}  // namespace retrofx::effects
