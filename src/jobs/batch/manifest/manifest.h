#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/options/render_request.h"

namespace retrofx::jobs::batch {

/// One render of a batch, after the manifest's patterns and matrices are expanded.
struct ManifestJob {
    std::string name;
    json::Location location;
    std::size_t entry = 0;  ///< The index in the manifest's "jobs" that it was expanded from.
    bool is_match = false;  ///< Its input was found by a pattern.
    RenderRequest request;
};

/// The folder that a manifest's paths are relative to. It contains no links, so that ".." in those
/// paths can be resolved lexically. It is empty if it is the working folder.
std::filesystem::path folder_of_manifest(const std::filesystem::path& manifest);

/// Validates a manifest and expands its jobs, in an order that is the same on every machine.
/// `folder` is the result of folder_of_manifest(). Throws InputError.
std::vector<ManifestJob> read_manifest(const json::Value& manifest,
                                       const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
