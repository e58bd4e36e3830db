#include <fmt/core.h>

#include "cli/job.h"
#include "cli/option_arguments.h"
#include "cli/terminal.h"
#include "jobs/byte_count.h"
#include "jobs/contact_sheet/contact_sheet_job.h"

namespace retrofx::cli {
namespace {

struct SheetArguments {
    OptionArguments scene{jobs::kSheetCommand};
    jobs::ContactSheetRequest request;
    JobOptions job;
};

Status sheet(SheetArguments& options) {
    const jobs::RenderRequest parsed = options.scene.parse();
    options.request.scene = parsed.scene;
    const auto root =
        options.job.root.enter(options.request.scene.preset, {options.request.output});
    return run_job(options.job, parsed.device, [&](const jobs::JobCallbacks& callbacks) {
        const jobs::ContactSheetResult result = jobs::run_contact_sheet(options.request, callbacks);
        return std::vector{fmt::format("{}: {}, {} cell{} of {}, {}", options.request.output,
                                       to_string(result.size), result.cell_count,
                                       result.cell_count > 1 ? "s" : "", to_string(result.cell),
                                       jobs::in_units(result.bytes))};
    });
}

}  // namespace

Command sheet_command() {
    const auto options = std::make_shared<SheetArguments>();
    jobs::ContactSheetRequest& request = options->request;

    const std::vector<Argument> own{
        {"-o,--output", &request.output, "OUT.png", "The contact sheet to write"},
        {"--vary", &request.variations, "PATH=a,b,c",
         "Draws a cell for each value; give it twice for a table"},
        {"--at", &request.at, "S,S,...", "The times to show, in seconds"},
        {"--count", &request.count, "N", "The number of evenly spaced frames to show"},
        {"--frames", &request.frames, "A:B", "Picks those frames from A to B-1 only"},
        {"--columns", &request.columns, "N", "The number of cells in a row"},
        {"--zoom", &request.zoom, "N", "Shows a detail beside each cell, N times as large"},
        {"--focus", &request.focus, "X%,Y%", "The centre of that detail"},
    };
    return {
        .name = "sheet",
        .summary = "Draw a contact sheet that compares times, values or built-in looks",
        .arguments = own + options->scene.arguments() + job_arguments(options->job),
        .examples = {"retrofx sheet -i capture.mp4 -o looks.png",
                     "retrofx sheet glitch --count 12 -o time.png",
                     "retrofx sheet vhs --vary vars.speed=sp,ep --vary vars.wear=0,0.5,1 -o a.png"},
        .run = [options] { return sheet(*options); },
    };
}

}  // namespace retrofx::cli
