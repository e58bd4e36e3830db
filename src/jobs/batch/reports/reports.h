#pragma once

#include "jobs/batch/batch.h"
#include "jobs/outputs/purpose.h"

namespace retrofx::jobs::batch {

/// The kind of report that a file's extension selects. Throws InputError for an unknown extension.
Purpose purpose_of_report(const std::string& name);

/// The report as JSON, JUnit XML or an HTML gallery, according to the extension of `file`.
std::string report_text(const Result& result, const std::filesystem::path& file);

std::string json_report(const Result& result);

}  // namespace retrofx::jobs::batch
