#pragma once

#include "jobs/job_callbacks.h"
#include "jobs/scene_request.h"

namespace retrofx::jobs {

/// The arguments of `sheet`. Those that are not render options are as they were typed.
struct ContactSheetRequest {
    SceneRequest scene;  ///< No preset means every look. Its size is the size of a cell.
    std::string output;
    std::vector<std::string> variations;
    std::optional<std::string> at;
    std::optional<std::string> frames;
    std::optional<std::string> count;
    std::optional<std::string> columns;
    std::optional<std::string> zoom;
    std::optional<std::string> focus;
};

struct ContactSheetResult {
    Size size;
    Size cell;
    int cell_count = 0;
    std::int64_t bytes = 0;
};

/// Draws a contact sheet. If it throws, the output file is unchanged.
ContactSheetResult run_contact_sheet(const ContactSheetRequest& request,
                                     const JobCallbacks& callbacks);

}  // namespace retrofx::jobs
