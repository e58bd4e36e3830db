#include <memory>

#include "base/error.h"
#include "cli/help/completion_scripts.h"
#include "cli/terminal.h"

namespace retrofx::cli {
namespace {

constexpr std::pair<std::string_view, std::string (*)(const std::vector<Command>&)> kShells[] = {
    {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};

std::vector<std::string> shell_names() {
    std::vector<std::string> names;
    for (const auto& [name, script] : kShells) names.emplace_back(name);
    return names;
}

Status print_script(const std::string& shell) {
    for (const auto& [name, script] : kShells) {
        if (name != shell) continue;
        print(script(all_commands()));
        return Status::Done;
    }
    throw InputError("there are no completions for " + quote(shell) +
                     suggest(shell, shell_names()));
}

}  // namespace

Command completions_command() {
    const auto shell = std::make_shared<std::string>();
    return {
        .name = "completions",
        .summary = "Print a shell completion script",
        .arguments = {Argument{"SHELL", shell.get(), "", "bash, zsh or fish"}.offering(
            {shell_names})},
        .examples = {"source <(retrofx completions bash)", "retrofx completions fish | source"},
        .run = [shell] { return print_script(*shell); },
    };
}

}  // namespace retrofx::cli
