#pragma once

#include "jobs/batch/batch.h"

namespace retrofx::jobs::batch {

/// A page with no script that shows every output, by links from `folder`. Failures come first.
std::string gallery_of(const Result& result, const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
