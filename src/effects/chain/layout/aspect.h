#pragma once

#include <cstddef>

#include "effects/effect.h"

namespace retrofx::effects {

/// A preset's key "aspect".
param::Spec aspect_spec();

/// Returns the width over the height. Throws InputError.
double read_aspect(const json::Value& written);

/// Whether a chain can be laid out again in another shape: its source has no shape of its own, and
/// nothing in it is placed in pixels. Any other chain is drawn as designed, and then fitted.
bool can_reflow(const param::Setting& chain);

/// Narrows a reshaped canvas's visible part to what the `transform`s among `effects` leave in the
/// frame.
void narrow_to_zoom(Canvas& canvas, const param::Setting& effects, const Clock& clock);

/// The number of text layers at the end of `effects` that can be laid out on the whole frame.
std::size_t count_last_titles(const param::Setting& effects);

}  // namespace retrofx::effects
