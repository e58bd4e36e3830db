#pragma once

#include "effects/entry_reader.h"

namespace retrofx::effects {

/// A clip's key "transition".
param::Spec transition_spec();

/// Expands a bare name into an object, and opens a shader's file. The functions below need that.
void open_transition(EntryReader& reader, param::Setting& transition, param::Scope& scope);

/// Whether it should be drawn at the output's size, and not at that of the clips' own pixels.
bool needs_output_size(const param::Setting& transition);

/// Goes from one image to another of the same size, over the duration of the context's clock.
Drawn draw_transition(const param::Setting& transition, const Context& context, Seed seed,
                      ImageId from, ImageId to);

}  // namespace retrofx::effects
