#pragma once

#include "jobs/contact_sheet/contact_sheet_job.h"

namespace retrofx::jobs {

/// What a sheet shows, and where.
struct SheetPlan {
    /// One scene, which fills a cell for each of its frames.
    struct Take {
        preset::Preset preset;
        Size size;
        std::vector<FrameIndex> frames;
    };

    std::string title;
    std::vector<Take> takes;
    std::vector<std::string> labels;  ///< For each cell.
    Size cell;                        ///< Holds the largest take.
    int columns = 1;
};

/// Checks every cell's scene. Needs no GL.
SheetPlan plan_sheet(const SheetRequest& request);

}  // namespace retrofx::jobs
