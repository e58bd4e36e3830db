#pragma once

#include "jobs/contact_sheet/contact_sheet.h"
#include "jobs/contact_sheet/contact_sheet_job.h"

namespace retrofx::jobs {

/// The content and layout of a contact sheet.
struct ContactSheetPlan {
    /// One scene, which fills a cell for each of its frames.
    struct Take {
        preset::Preset preset;
        Size size;
        std::vector<FrameIndex> frames;
    };

    std::string title;
    std::vector<Take> takes;
    std::vector<std::string> labels;  ///< One for each cell.
    Size cell;                        ///< Large enough for every take.
    int columns = 1;
    Detail detail;
};

/// Lays out a contact sheet, and validates every cell's scene. Needs no GL context.
ContactSheetPlan plan_contact_sheet(const ContactSheetRequest& request);

}  // namespace retrofx::jobs
