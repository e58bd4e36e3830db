#include "cli/command.h"
#include "cli/terminal.h"
#include "io/pending_file.h"
#include "jobs/outputs/purpose.h"
#include "preset/copy.h"
#include "preset/document.h"

namespace retrofx::cli {
namespace {

struct NewArguments {
    std::string name;
    std::optional<std::string> file;
    std::vector<std::string> sets;
};

Status write_copy(const NewArguments& options) {
    const bool prints = !options.file || *options.file == "-";
    const std::filesystem::path file = prints ? "" : *options.file;
    const std::string text = preset::copy_builtin(options.name, options.sets, file.parent_path());
    if (prints) {
        print(text);
        return Status::Done;
    }

    jobs::refuse_foreign_file(*options.file, jobs::Purpose::Preset);
    write_file(*options.file, text);
    log_line("Wrote " + *options.file);
    return Status::Done;
}

}  // namespace

Command new_command() {
    const auto options = std::make_shared<NewArguments>();
    return {
        .name = "new",
        .summary = "Copy a built-in preset so that you can edit it",
        .arguments = {Argument{"NAME", &options->name, "",
                               "A built-in preset; see `retrofx list presets`"}
                          .offering({preset::builtin_names}),
                      {"-o,--output", &options->file, "FILE",
                       "The file to create, which must not exist; the default is standard output"},
                      {"--set", &options->sets, "PATH=VALUE",
                       "Writes a change into the copy, as in vars.curve=0.2; repeatable"}},
        .examples = {"retrofx new demo -o mine.json",
                     "retrofx new crt --set vars.curve=0.2 -o curved.json"},
        .run = [options] { return write_copy(*options); },
    };
}

}  // namespace retrofx::cli
