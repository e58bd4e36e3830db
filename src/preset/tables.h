#pragma once

#include <optional>
#include <string>
#include <vector>

#include "effects/effect.h"
#include "json/value.h"

namespace retrofx::preset {

/// The top-level keys of a preset.
const param::Table& preset_params();

/// Validates a value for a key such as "output.quality", without a preset or its vars. Returns
/// nothing for a key that depends on the source's type, such as "source.grid".
std::optional<param::Setting> read_key(const std::string& key, const json::Value& value);

/// The catalogue entries of all source types and all effect types.
std::vector<const effects::Entry*> source_entries();
std::vector<const effects::Entry*> effect_entries();

/// JSON Schema for a preset.
json::Value preset_schema();

}  // namespace retrofx::preset
