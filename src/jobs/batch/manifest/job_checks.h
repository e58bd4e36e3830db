#pragma once

#include <set>

#include "jobs/batch/manifest/manifest.h"

namespace retrofx::jobs::batch {

/// Finds what is wrong with jobs' keys whatever their files hold.
class FlagChecks {
public:
    /// `keys` is what the job was read from. Throws InputError.
    void check(const Job& job, const json::Value& keys);

private:
    std::set<std::string> audio_;  ///< A matrix repeats the same few values many times.
};

}  // namespace retrofx::jobs::batch
