#pragma once

#include "effects/effect.h"
#include "json/value.h"

namespace retrofx::preset {

/// The keys at the top of a preset.
const param::Table& preset_params();

/// The effect that holds another preset's effects.
const effects::Entry& include_entry();

/// Every "type" of a source, and of an effect, with its own keys.
std::vector<const effects::Entry*> source_entries();
std::vector<const effects::Entry*> effect_entries();

/// JSON Schema for a preset.
json::Value preset_schema();

}  // namespace retrofx::preset
