#pragma once

// The overwrite rules of every command that writes files. No file that a job reads is replaced, and
// no input sequence gains a frame. A file that the command does not name as an image or a video is
// replaced only if retrofx wrote it for the same purpose. Each function throws InputError.

#include <filesystem>
#include <set>

#include "jobs/outputs/claims.h"

namespace retrofx::jobs {

/// The checks that need only the names: an output that is a folder, or two that are the same file.
void check_output_names(const Claims& outputs);

/// All checks. `inputs` is the list from InputLog.
void check_outputs(const Claims& outputs, const std::set<std::filesystem::path>& inputs);

}  // namespace retrofx::jobs
