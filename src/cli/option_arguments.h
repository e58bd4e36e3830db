#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/command.h"
#include "jobs/options/render_option.h"

namespace retrofx::cli {

/// Connects a command to the table of render options.
class OptionArguments {
public:
    explicit OptionArguments(jobs::OptionUsers command);

    /// The command's arguments, which point into this object.
    std::vector<Argument> arguments();

    /// Parses the values that the command line gave. Throws InputError.
    jobs::RenderRequest parse() const;

private:
    struct Slot {
        const jobs::RenderOption* option = nullptr;
        std::variant<std::string, std::optional<std::string>, std::vector<std::string>, bool> typed;
    };

    std::vector<Slot> slots_;
};

/// The path of an input that was typed on the command line. For "-", it reads standard input first.
std::string input_named(const std::string& typed);

}  // namespace retrofx::cli
