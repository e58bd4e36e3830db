#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace retrofx::cli {

enum class Status { Done = 0, WorkFailed = 1, BadInput = 2, Interrupted = 130 };

/// The shell completions for a value.
struct Choices {
    std::vector<std::string> (*names)() = nullptr;
    bool or_file = false;  ///< Files are completed too.
};

/// A flag, or a positional argument if its name has no dash.
struct Argument {
    std::string name;
    /// Where the value is stored. A plain string makes the argument required, and a bool makes it a
    /// switch.
    std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, bool*> into;
    /// The placeholder in the help. Shells complete files for FILE, PATH and OUT, and folders for
    /// DIR.
    std::string value_name;
    std::string help;
    bool is_required = false;  ///< Whether a list needs at least one value.
    Choices choices;           ///< If empty, shells complete files for a positional argument.

    Argument offering(Choices offered) && {
        choices = offered;
        return std::move(*this);
    }
};

inline std::vector<Argument> operator+(std::vector<Argument> first,
                                       const std::vector<Argument>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A subcommand. Its arguments point into state that `run` keeps alive.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
    std::vector<std::string> examples;
    std::function<Status()> run;
};

Command render_command();
Command batch_command();
Command join_command();
Command sheet_command();
Command inspect_command();
Command validate_command();
Command plan_command();
Command list_command();
Command describe_command();
Command new_command();
Command schema_command();
Command completions_command();
Command manual_command();

/// Every command, in the order of the help.
std::vector<Command> all_commands();

}  // namespace retrofx::cli
