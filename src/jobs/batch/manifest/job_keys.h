#pragma once

// The keys of a manifest's job, which are the render options written as JSON.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/options/render_option.h"
#include "json/value.h"

namespace retrofx::jobs::batch {

/// Throws unless `object` is an object with no keys other than `keys`.
void check_keys(const json::Value& object, const std::string& noun,
                const std::vector<std::string>& keys);

/// Every key that a job may have.
std::vector<std::string> job_keys();

/// The option for a key that holds a single plain value, which a matrix can vary. Null for any
/// other key.
const RenderOption* find_plain_option(const std::string& key);

/// A value as it would be typed after the flag for `key`, or after --set.
std::string as_typed(const std::string& key, const json::Value& value);

/// Converts a manifest's value to the form that apply_option() takes, keeping its location. Returns
/// nothing for a switch that is false.
std::optional<json::Value> option_value(const RenderOption& option, const json::Value& written);

/// Reads a key that takes a path or a non-empty list of paths, relative to `folder`.
std::vector<json::Value> paths_of(const std::string& key, const json::Value& value,
                                  const std::filesystem::path& folder);

/// Throws if a path is mistyped, for example with backslashes.
void check_path(const json::Value& path, const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
