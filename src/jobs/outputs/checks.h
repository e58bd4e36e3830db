#pragma once

// The rule for every command that writes. No file that a job reads is replaced, and no input
// sequence gains a frame. A file that the command does not name as an image or a video is replaced
// only if retrofx wrote it for the same purpose. Each function throws InputError.

#include <filesystem>
#include <set>

#include "jobs/outputs/claims.h"

namespace retrofx::jobs {

/// What the names alone tell: an output that is a folder, or two that are one file.
void check_output_names(const Claims& outputs);

/// The whole rule. `inputs` is as InputLog lists them.
void check_outputs(const Claims& outputs, const std::set<std::filesystem::path>& inputs);

}  // namespace retrofx::jobs
