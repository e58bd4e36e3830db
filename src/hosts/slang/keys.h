#pragma once

#include <map>
#include <string>
#include <vector>

#include "hosts/files.h"

namespace retrofx::hosts::slang {

/// A key's value, which is never empty.
struct Entry {
    std::string text;
    json::Location location;
};

using Keys = std::map<std::string, Entry>;

/// The keys of a .slangp file and of all the files that it refers to.
struct PresetKeys {
    Keys passes;  ///< The keys of the one file that lists the passes.
    Keys latest;  ///< All files' keys, for parameters and images. A file overrides its references.
};

PresetKeys read_keys(const SourceFile& file, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
