#include "cli/root_flag.h"
#include "cli/terminal.h"
#include "jobs/check_all_frames.h"
#include "preset/document.h"

namespace retrofx::cli {
namespace {

struct ValidateArguments {
    std::vector<std::string> presets;
    RootFlag root;
    bool quiet = false;
};

Status validate(const ValidateArguments& options) {
    const auto root = options.root.enter(options.presets);
    Status status = Status::Done;
    for (const std::string& name : options.presets) {
        try {
            const preset::Composition composition =
                preset::compose(preset::load({.preset = name, .lends_source = true}));
            jobs::check_all_frames(composition);
            for (const std::string& warning : composition.scene.warnings) log_warning(warning);
            if (!options.quiet) log_line(name + ": valid");
        } catch (const InputError& error) {
            log_error(error.what());
            status = Status::BadInput;
        }
    }
    return status;
}

}  // namespace

Command validate_command() {
    const auto options = std::make_shared<ValidateArguments>();
    return {
        .name = "validate",
        .summary = "Check presets and their inputs, without rendering",
        .arguments = {Argument{"PRESET", &options->presets, "",
                               "JSON files, shader files or built-in names", true}
                          .offering({preset::builtin_names, true}),
                      options->root.argument(),
                      {"-q,--quiet", &options->quiet, "", "Prints only warnings and errors"}},
        .examples = {"retrofx validate presets/*.json"},
        .run = [options] { return validate(*options); },
    };
}

}  // namespace retrofx::cli
