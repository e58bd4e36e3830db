#pragma once

// The files that say where a sprite sheet's frames are.

#include <algorithm>
#include <string>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::media {

/// Frames are packed in rows with no gaps, so that an engine can slice the sheet without the atlas.
struct SheetGrid {
    Size cell;
    int columns = 0;
    int rows = 0;

    Size size() const { return {cell.width * columns, cell.height * rows}; }
    int longer_side() const { return std::max(size().width, size().height); }

    Offset corner_of(FrameIndex frame) const {
        return {static_cast<int>(frame % columns) * cell.width,
                static_cast<int>(frame / columns) * cell.height};
    }
};

/// `cells` has the frames that each cell shows, and `image` is the sheet's file name.
using WriteAtlas = std::string(const SheetGrid& grid, const std::vector<FrameRange>& cells,
                               const SinkSettings& settings, const std::string& image);

WriteAtlas json_atlas;

/// A SpriteFrames resource for Godot 4. It ends with kSpriteFramesMark.
WriteAtlas sprite_frames_atlas;
constexpr std::string_view kSpriteFramesMark = "metadata/generator = \"retrofx\"\n";

}  // namespace retrofx::media
