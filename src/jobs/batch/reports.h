#pragma once

#include "jobs/batch/batch.h"

namespace retrofx::jobs::batch {

/// Throws InputError unless the ending picks a format.
void check_report_name(const std::string& name);

/// JSON, JUnit XML or an HTML gallery, by the ending of the file that it is for.
std::string report_text(const Result& result, const std::filesystem::path& file);

std::string json_report(const Result& result);

}  // namespace retrofx::jobs::batch
