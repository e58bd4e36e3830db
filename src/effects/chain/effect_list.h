#pragma once

#include <span>

#include "effects/effect.h"

namespace retrofx::effects {

/// The clock that starts at an effect's "from", and ends at its "until".
Clock clock_of_effect(const param::Setting& effect, const Clock& clock);

/// Returns the shape that results from applying `effects`.
Shape shape_after(const param::Setting& effects, Shape shape);

/// Applies a chain's "effects" in order, handling the keys common to all effects.
Picture apply_effects(std::span<const param::Setting> effects, Picture picture, Context context,
                      Seed seed);

/// Whether any effect reads its input as data, in which case no colour profile may be applied.
bool reads_data(const param::Setting& effects);

}  // namespace retrofx::effects
