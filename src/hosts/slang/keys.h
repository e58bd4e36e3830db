#pragma once

#include <map>
#include <string>
#include <vector>

#include "hosts/files.h"

namespace retrofx::hosts::slang {

/// What stands after a key's equals sign. It is never empty.
struct Entry {
    std::string text;
    json::Location location;
};

using Keys = std::map<std::string, Entry>;

/// A .slangp file, and all that it refers to.
struct PresetKeys {
    Keys passes;  ///< Of the one file that lists the passes.
    Keys latest;  ///< Of all files, each over those that it refers to: parameters and images.
};

PresetKeys read_keys(const SourceFile& file, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
