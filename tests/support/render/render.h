#pragma once

// Renders in the test's own process. A `preset` is JSON text or a built-in preset's name, and its
// paths start from the test's Scratch folder, if it has one.

#include <string>
#include <vector>

#include "base/time.h"
#include "scene/choice.h"
#include "support/render/matches_image.h"

namespace retrofx::test {

/// The command line's flags. An empty one is not given.
struct Flags {
    std::string input;  ///< Without this or a source of its own, a preset gets the test card.
    std::string size;
    std::vector<std::string> sets;  ///< "duration=2", "source.grid=8x4", "bloom.radius=3".
    bool no_fuse = false;
};

Pixels render(const std::string& preset, FrameIndex frame = 0, const Flags& flags = {});

/// Renders several frames in one run, so that each shader is compiled once.
std::vector<Pixels> render_clip(const std::string& preset, FrameRange frames,
                                const Flags& flags = {});

/// `effects` is one JSON object, or several with commas between. The clip has 30 frames a second.
Pixels render_effect(const std::string& effects, const Pixels& input, FrameIndex frame = 0,
                     const Flags& flags = {});
std::vector<Pixels> render_effect_clip(const std::string& effects, const Pixels& input,
                                       FrameRange frames, const Flags& flags = {});

/// Lists the passes that draw a frame, without using GL: "image, enlarge+scanlines".
std::string plan_for(const std::string& preset, FrameIndex frame = 0, const Flags& flags = {});

/// Lists the passes with their sizes and update rates: "image 8x4 once, noise 8x4 moves".
std::string detailed_plan_for(const std::string& preset, FrameIndex frame = 0,
                              const Flags& flags = {});

std::vector<std::string> warnings_for(const std::string& preset, const Flags& flags = {});

std::vector<scene::Choice> choices_for(const std::string& preset, const Flags& flags = {});

/// A preset's text, from the JSON of a source and of its effects.
std::string chain(const std::string& source, const std::string& effects = "");

}  // namespace retrofx::test
