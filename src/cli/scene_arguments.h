#pragma once

#include "cli/command.h"
#include "jobs/scene_request.h"
#include "preset/document.h"

namespace retrofx::cli {

/// PRESET and the flags that change what it draws.
inline std::vector<Argument> scene_arguments(jobs::SceneRequest& scene,
                                             const std::string& size_help = "The output's size") {
    preset::Request& preset = scene.preset;
    return {
        Argument{"PRESET", &preset.preset, "",
                 "A JSON file, a shader file, or a built-in preset's name"}
            .offering({preset::builtin_names, true}),
        {"-i,--input", &preset.input, "PATH", "A picture, video or sequence to use as the source"},
        {"--trim", &preset.trim, "A:B", "The seconds of the input, or of the scene, to use"},
        {"--grid", &preset.grid, "WxH", "The game's true resolution in an enlarged capture"},
        {"--size", &scene.size, "WxH|Wx|xH", size_help + "; a missing side keeps the shape"},
        {"--fps", &preset.fps, "F", "Frames a second: 30, 29.97 or 30000/1001"},
        {"--duration", &preset.duration, "S", "The length in seconds"},
        {"--seed", &preset.seed, "N", "Picks all that is left to chance"},
        {"--set", &preset.sets, "PATH=VALUE", "Changes a key: bloom.radius=8, vars.title=HELLO"},
        {"--no-fuse", &scene.no_fuse, "", "Draws each effect in a pass of its own"},
    };
}

}  // namespace retrofx::cli
