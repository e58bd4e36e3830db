#pragma once

#include <set>
#include <string>

#include "jobs/batch/manifest/manifest.h"

namespace retrofx::jobs::batch {

/// Finds the mistakes in a job that can be detected without opening its preset or its input.
class JobChecks {
public:
    /// `keys` is the object that the job was read from. Throws InputError.
    void check(const ManifestJob& job, const json::Value& keys);

private:
    bool is_new(const std::string& value) { return checked_.insert(value).second; }

    std::set<std::string> checked_;  ///< A matrix repeats the same few values many times.
};

}  // namespace retrofx::jobs::batch
