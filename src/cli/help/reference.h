#pragma once

#include <string>
#include <vector>

#include "effects/effect.h"

namespace retrofx::cli {

/// The Markdown pages in docs/ that are generated from the parameter tables.
std::string effects_page();
std::string sources_page();
std::string preset_keys_page();

/// The documentation of one key. Nested keys have paths such as "output.crf".
struct KeyInfo {
    std::string path;
    std::string takes;
    std::string initial;  ///< JSON; empty if there is no default.
    bool is_required = false;
    std::string help;
};

std::vector<KeyInfo> keys_of(const param::Table& table);

/// An entry's example as formatted JSON, with a final newline.
std::string example_of(const effects::Entry& entry);

}  // namespace retrofx::cli
