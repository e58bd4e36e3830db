#pragma once

#include "jobs/render/render_job.h"
#include "json/value.h"

namespace retrofx::jobs {

/// The JSON that --report writes. Scripts read it, so a field never changes its name or meaning.
json::Value report_of(const RenderRequest& request, const RenderResult& result);

/// Automatic choices, as reports list them.
json::Array choices_of(const std::vector<scene::Choice>& choices);

}  // namespace retrofx::jobs
