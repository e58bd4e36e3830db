#include "cli/command.h"
#include "cli/terminal.h"
#include "io/pending_file.h"
#include "jobs/outputs/purpose.h"
#include "preset/document.h"

namespace retrofx::cli {
namespace {

struct NewArguments {
    std::string name;
    std::optional<std::string> file;
};

Status write_copy(const NewArguments& options) {
    const std::string_view text = preset::builtin_text(options.name);
    if (!options.file || *options.file == "-") {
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
                       "The file to create, which must not exist; the default is standard output"}},
        .examples = {"retrofx new demo -o mine.json"},
        .run = [options] { return write_copy(*options); },
    };
}

}  // namespace retrofx::cli
