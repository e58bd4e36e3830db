#include "media/write/sprite_atlases.h"

#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "base/frame_times.h"
#include "json/write.h"

namespace retrofx::media {
namespace {

using json::Array;
using json::Object;

Object rectangle(Offset at, Size size) {
    return {{"x", at.x}, {"y", at.y}, {"w", size.width}, {"h", size.height}};
}

}  // namespace

/// Aseprite's and TexturePacker's "JSON hash". Phaser looks frames up by their bare numbers, and
/// PixiJS takes the animation from "animations" where the others read "frameTags".
std::string json_atlas(const SheetGrid& grid, const std::vector<FrameRange>& cells,
                       const SinkSettings& settings, const std::string& image) {
    const FrameTimes times(settings.fps, settings.timestamps);
    const auto start_ms = [&](FrameIndex frame) {
        return std::round(1000 * times.seconds_of({settings.frames.begin, frame}));
    };
    const FrameIndex count = std::ssize(cells);
    Object frames;
    Array order;
    for (FrameIndex frame = 0; frame < count; ++frame) {
        order.emplace_back(std::to_string(frame));
        frames.push_back(
            {std::to_string(frame),
             Object{{"frame", rectangle(grid.corner_of(frame), grid.cell)},
                    {"rotated", false},
                    {"trimmed", false},
                    {"spriteSourceSize", rectangle({}, grid.cell)},
                    {"sourceSize", Object{{"w", grid.cell.width}, {"h", grid.cell.height}}},
                    {"duration", start_ms(cells[frame].end) - start_ms(cells[frame].begin)}}});
    }
    const std::string title = std::filesystem::path(image).stem();
    const json::Value tag =
        Object{{"name", title}, {"from", 0}, {"to", count - 1}, {"direction", "forward"}};
    return json::to_document(Object{
        {"frames", std::move(frames)},
        {"animations", Object{{title, std::move(order)}}},
        {"meta", Object{{"app", "retrofx"},
                        {"version", "2"},
                        {"image", image},
                        {"format", "RGBA8888"},
                        {"size", Object{{"w", grid.size().width}, {"h", grid.size().height}}},
                        {"scale", "1"},
                        {"columns", grid.columns},
                        {"rows", grid.rows},
                        {"frameTags", Array{tag}}}},
    });
}

std::string sprite_frames_atlas(const SheetGrid& grid, const std::vector<FrameRange>& cells,
                                const SinkSettings& settings, const std::string& image) {
    const FrameTimes times(settings.fps, settings.timestamps);
    const FrameIndex count = std::ssize(cells);
    // Godot reads JSON's escapes, and finds a relative path from the resource's folder.
    std::string text = fmt::format(
        "[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n"
        "[ext_resource type=\"Texture2D\" path={} id=\"1\"]\n\n",
        count + 2, json::to_line(image));
    std::string frames;
    for (FrameIndex frame = 0; frame < count; ++frame) {
        const Offset corner = grid.corner_of(frame);
        text += fmt::format(
            "[sub_resource type=\"AtlasTexture\" id=\"AtlasTexture_{}\"]\natlas = "
            "ExtResource(\"1\")\n"
            "region = Rect2({}, {}, {}, {})\nfilter_clip = true\n\n",
            frame, corner.x, corner.y, grid.cell.width, grid.cell.height);
        frames += fmt::format(
            "{}{{\n\"duration\": {:.4f},\n\"texture\": SubResource(\"AtlasTexture_{}\")\n}}",
            frame > 0 ? ", " : "", times.seconds_of(cells[frame]) * settings.fps.value(), frame);
    }
    return text + fmt::format(
                      "[resource]\nanimations = [{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": "
                      "&\"default\",\n\"speed\": {:.4f}\n}}]\n{}",
                      frames, settings.plays != 1, settings.fps.value(), kSpriteFramesMark);
}

}  // namespace retrofx::media
