#pragma once

#include "jobs/batch/batch.h"
#include "jobs/outputs/purpose.h"

namespace retrofx::jobs::batch {

/// Which kind of report the extension picks. Throws InputError if it picks none.
Purpose purpose_of_report(const std::string& name);

/// JSON, JUnit XML or an HTML gallery, by the ending of the file that it is for.
std::string report_text(const Result& result, const std::filesystem::path& file);

std::string json_report(const Result& result);

}  // namespace retrofx::jobs::batch
