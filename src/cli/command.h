#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace retrofx::cli {

enum class Status { Done = 0, WorkFailed = 1, BadInput = 2, Interrupted = 130 };

/// A flag, or a positional argument if its name has no dash.
struct Argument {
    std::string name;
    /// A plain string is required, and a bool takes no value.
    std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, bool*> into;
    std::string value_name;
    std::string help;
    bool is_required = false;  ///< For a list.
};

inline std::vector<Argument> operator+(std::vector<Argument> first,
                                       const std::vector<Argument>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The arguments point into state that `run` keeps alive.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
    std::vector<std::string> examples;
    std::function<Status()> run;
};

Command render_command();
Command batch_command();
Command sheet_command();
Command validate_command();
Command plan_command();
Command list_command();
Command describe_command();
Command new_command();
Command schema_command();

}  // namespace retrofx::cli
