#pragma once

#include "effects/effect.h"
#include "json/value.h"

namespace retrofx::preset {

/// The top-level keys of a preset.
const param::Table& preset_params();

/// The catalogue entries of all source types and all effect types.
std::vector<const effects::Entry*> source_entries();
std::vector<const effects::Entry*> effect_entries();

/// JSON Schema for a preset.
json::Value preset_schema();

}  // namespace retrofx::preset
