#pragma once

#include <string>
#include <vector>

#include "effects/effect.h"

namespace retrofx::cli {

/// The pages of docs/ that are made from the parameter tables.
std::string effects_page();
std::string sources_page();
std::string preset_keys_page();

/// One key of a table, in words. Keys inside others have paths such as "output.crf".
struct KeyInfo {
    std::string path;
    std::string takes;
    std::string initial;  ///< JSON; empty if there is no default.
    bool is_required = false;
    std::string help;
};

std::vector<KeyInfo> keys_of(const param::Table& table);

/// Its JSON, evenly laid out, with a final line break.
std::string example_of(const effects::Entry& entry);

}  // namespace retrofx::cli
