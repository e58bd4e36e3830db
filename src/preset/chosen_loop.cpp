#include "preset/chosen_loop.h"

#include <utility>

#include "effects/chain/auto_loop.h"
#include "scene/frame_rate.h"

namespace retrofx::preset {

Composition compose_with_loop_chosen(Preset preset, const scene::SizeRule& resize) {
    const scene::Canvas canvas{
        .fps = scene::read_frame_rate(preset.settings["fps"]).value_or(scene::Canvas().fps),
        .analyses = preset.analyses.get()};
    scene::Scene stated;
    preset.settings = effects::with_loop_chosen(preset.settings, canvas, stated);
    preset.is_duration_from_flag &= preset.settings["duration"].has_value();
    Composition result = compose(preset, resize);
    for (scene::Choice& choice : stated.choices) result.scene.state(std::move(choice));
    return result;
}

}  // namespace retrofx::preset
