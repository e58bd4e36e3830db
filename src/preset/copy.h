#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::preset {

/// The text of a built-in preset with `sets`, each PATH=VALUE, written into it. `folder` is where
/// it will be saved. Throws InputError for a change that a render would refuse.
std::string copy_builtin(const std::string& name, const std::vector<std::string>& sets,
                         const std::filesystem::path& folder);

}  // namespace retrofx::preset
