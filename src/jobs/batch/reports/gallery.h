#pragma once

#include "jobs/batch/batch.h"

namespace retrofx::jobs::batch {

/// An HTML page, without scripts, that shows every output by links relative to `folder`. Failed
/// jobs come first.
std::string gallery_of(const Result& result, const std::filesystem::path& folder);

}  // namespace retrofx::jobs::batch
