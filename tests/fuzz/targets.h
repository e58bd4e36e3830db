#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::fuzz {

/// Gives any bytes to a family of parsers. It may throw an InputError, and nothing else. Its name
/// is also that of its folder in seeds/.
struct Target {
    std::string name;
    void (*run)(std::string_view input);
};

/// Those that parse text in memory.
std::vector<Target> text_targets();

/// Those that read files. See Archive for their input.
std::vector<Target> file_targets();

inline std::vector<Target> targets() {
    std::vector<Target> all = text_targets();
    for (const Target& target : file_targets()) all.push_back(target);
    return all;
}

/// Throws for an unknown name.
inline Target target_named(std::string_view name) {
    for (const Target& target : targets()) {
        if (target.name == name) return target;
    }
    throw std::invalid_argument("there is no fuzz target " + std::string(name));
}

}  // namespace retrofx::fuzz
