#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace retrofx {

/// A file compiled into the program, named by its path in the project: "presets/none.json".
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

const std::vector<EmbeddedFile>& embedded_files();

inline std::optional<std::string_view> find_embedded(std::string_view name) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name == name) return file.bytes;
    }
    return std::nullopt;
}

}  // namespace retrofx
