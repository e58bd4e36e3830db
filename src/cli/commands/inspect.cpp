#include <memory>
#include <optional>
#include <string>

#include "cli/command.h"
#include "cli/option_arguments.h"
#include "cli/root_flag.h"
#include "cli/terminal.h"
#include "jobs/inspection.h"
#include "json/write.h"
#include "preset/overrides.h"

namespace retrofx::cli {
namespace {

struct InspectArguments {
    std::string input;
    std::optional<std::string> trim;
    bool as_json = false;
    RootFlag root;
};

Status print_inspection(const InspectArguments& options) {
    preset::Request request{.preset = "none",
                            .input = input_named(options.input),
                            .input_location = preset::from_flag("inspect", "").location};
    if (options.trim) request.trim = preset::from_flag("--trim", *options.trim);
    const auto root = options.root.enter(request);
    const jobs::Inspection found = jobs::inspect_input(request);
    for (const std::string& warning : found.warnings) log_warning(warning);
    print(options.as_json ? json::to_document(found.to_json()) : found.to_text());
    return Status::Done;
}

}  // namespace

Command inspect_command() {
    const auto options = std::make_shared<InspectArguments>();
    return {
        .name = "inspect",
        .summary = "Show a capture's size and length, and find its bars, grid and loop",
        .arguments = {{"INPUT", &options->input, "",
                       "An image, video, image sequence or sprite sheet, or - for standard input"},
                      {"--trim", &options->trim, "A:B", "Looks only at seconds A to B"},
                      {"--json", &options->as_json, "", "Prints a JSON object"},
                      options->root.argument()},
        .examples = {"retrofx inspect builtin:harbor.mp4",
                     "retrofx inspect capture.mp4 --trim 1:3 --json"},
        .run = [options] { return print_inspection(*options); },
    };
}

}  // namespace retrofx::cli
