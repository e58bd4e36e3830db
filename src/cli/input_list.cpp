#include "cli/input_list.h"

#include <string>

#include "cli/terminal.h"
#include "jobs/digests.h"

namespace retrofx::cli {

namespace fs = std::filesystem;

Argument list_inputs_argument(bool& is_given) {
    return {"--list-inputs", &is_given, "",
            "Prints the input files, NUL-terminated, instead of rendering"};
}

void print_inputs(const std::set<fs::path>& paths) {
    std::set<fs::path> names;
    for (const fs::path& file : jobs::files_among(paths)) {
        fs::path whole = fs::absolute(file).lexically_normal();
        // Removing ".." lexically is wrong when it follows a link to a folder.
        if (std::error_code missing; !equivalent(whole, file, missing)) whole = canonical(file);
        const fs::path relative = whole.lexically_relative(fs::current_path());
        names.insert(*relative.begin() == ".." ? whole : relative);
    }
    std::string text;
    for (const fs::path& name : names) text += name.string() + '\0';
    print(text);
}

}  // namespace retrofx::cli
