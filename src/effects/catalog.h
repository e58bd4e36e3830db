#pragma once

#include <string_view>
#include <vector>

#include "effects/effect.h"

namespace retrofx::effects {

const std::vector<SourceSpec>& source_catalog();
const std::vector<EffectSpec>& effect_catalog();

/// The keys common to all sources, and those common to all effects.
const param::Table& common_source_params();
const param::Table& common_effect_params();

/// Returns null for an unknown name.
template <typename Spec>
const Spec* find_in(const std::vector<Spec>& catalog, std::string_view name) {
    for (const Spec& spec : catalog) {
        if (spec.entry.name == name) return &spec;
    }
    return nullptr;
}

template <typename Spec>
std::vector<std::string> names_in(const std::vector<Spec>& catalog) {
    std::vector<std::string> names;
    names.reserve(catalog.size());
    for (const Spec& spec : catalog) names.push_back(spec.entry.name);
    return names;
}

/// Whether a source of this type plays the frames of a file, and applies its own "trim".
bool plays_footage(const std::string& source_type);

/// The source for a file that is not an image, a video or a sequence, or else null.
const SourceSpec* source_claiming(const std::filesystem::path& path);

/// The source that plays a path with no "type". Throws InputError if the file cannot be read.
const SourceSpec& source_for(const std::filesystem::path& path);

}  // namespace retrofx::effects
