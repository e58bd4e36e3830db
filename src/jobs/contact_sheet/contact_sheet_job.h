#pragma once

#include "jobs/job_callbacks.h"
#include "jobs/scene_request.h"

namespace retrofx::jobs {

/// The flags of `sheet`, as they were typed.
struct SheetRequest {
    SceneRequest scene;  ///< With no preset, the sheet shows every look. Its size is a cell's.
    std::string output;
    std::vector<std::string> variations;
    std::optional<std::string> at;
    std::optional<std::string> frames;
    std::optional<std::string> count;
    std::optional<std::string> columns;
};

struct SheetResult {
    Size size;
    Size cell;
    int cell_count = 0;
    std::int64_t bytes = 0;
};

/// Draws a contact sheet. If it throws, the output has not changed.
SheetResult run_sheet(const SheetRequest& request, const JobCallbacks& callbacks);

}  // namespace retrofx::jobs
