#pragma once

// A job's keys, which are the flags of `render` written as JSON.

#include "jobs/batch/manifest/manifest.h"

namespace retrofx::jobs::batch {

/// Throws unless `object` is one, and has only those keys.
void check_keys(const json::Value& object, const std::string& noun,
                const std::vector<std::string>& keys);

/// Those that hold one flag's value, which a matrix can vary.
std::vector<std::string> flag_keys();

/// Those and the rest.
std::vector<std::string> job_keys();

/// A value as it would be typed after the flag `key`, or after --set.
std::string as_typed(const std::string& key, const json::Value& value);

/// Puts the flags among `keys` into the job.
void read_flags(const json::Value& keys, Job& job);

/// All that it says about what is drawn and how it is encoded.
json::Value settings_of(Job job);

/// Text, or each text of a list that is not empty.
std::vector<json::Value> texts_of(const std::string& key, const json::Value& value);

/// Throws if the text is mistyped as a path, as with a backslash.
void check_path(const json::Value& path);

}  // namespace retrofx::jobs::batch
