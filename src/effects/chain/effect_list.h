#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// The clock that starts at an effect's "from", and ends at its "until".
Clock clock_of_effect(const param::Setting& effect, const Clock& clock);

/// What those effects will make of a shape.
Shape shape_after(const param::Setting& effects, Shape shape);

/// Applies a chain's "effects" in turn, each with the keys that all effects share.
Picture apply_effects(const param::Setting& effects, Picture picture, Context context, Seed seed);

/// Whether any of the effects takes its input for data, so that no colour profile may change it.
bool reads_data(const param::Setting& effects);

}  // namespace retrofx::effects
