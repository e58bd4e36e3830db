#include "cli/help/help.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "cli/terminal.h"

namespace retrofx::cli {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

/// A flag that CLI11 handles itself, listed here only for the help.
Argument parser_flag(const std::string& name, const std::string& help) {
    return {name, static_cast<bool*>(nullptr), "", help};
}

Argument help_flag() {
    return parser_flag("-h,--help", "Shows the help");
}

bool is_required(const Argument& argument) {
    return argument.is_required || std::holds_alternative<std::string*>(argument.into);
}

std::string table_of(const std::vector<Argument>& arguments) {
    Rows rows;
    for (const Argument& argument : arguments) rows.emplace_back(label_of(argument), argument.help);
    return two_columns(rows);
}

}  // namespace

bool is_flag(const Argument& argument) {
    return argument.name.starts_with('-');
}

bool takes_value(const Argument& argument) {
    return !std::holds_alternative<bool*>(argument.into);
}

bool is_repeatable(const Argument& argument) {
    return std::holds_alternative<std::vector<std::string>*>(argument.into);
}

std::vector<std::string> spellings_of(const Argument& flag) {
    const std::vector<std::string_view> names = split(flag.name, ',');
    return {names.begin(), names.end()};
}

std::string label_of(const Argument& argument) {
    return std::string(trim(join(spellings_of(argument), ", ") + ' ' + argument.value_name));
}

std::string usage_of(const Command& command) {
    std::vector<std::string> parts;
    for (const Argument& argument : listed_arguments(command)) {
        if (!is_flag(argument)) {
            parts.push_back((is_required(argument) ? argument.name : '[' + argument.name + ']') +
                            (is_repeatable(argument) ? "..." : ""));
        } else if (is_required(argument)) {
            parts.push_back(spellings_of(argument).front() + ' ' + argument.value_name);
        }
    }
    parts.emplace_back("[FLAG]...");
    return join(parts, " ");
}

std::vector<Argument> listed_arguments(const Command& command) {
    std::vector<Argument> arguments = command.arguments;
    std::ranges::stable_partition(arguments, std::not_fn(is_flag));
    arguments.push_back(help_flag());
    return arguments;
}

std::vector<Argument> program_flags() {
    return {help_flag(), parser_flag("--version", "Shows the version")};
}

std::string overview_of(const std::vector<Command>& commands) {
    Rows rows;
    for (const Command& command : commands) rows.emplace_back(command.name, command.summary);
    return fmt::format(
        "{}\nUsage: retrofx COMMAND [ARGUMENT]...\n\n"
        "Commands:\n{}\nFlags:\n{}\nExamples:\n{}\nExit status:\n{}",
        kPurpose, two_columns(rows), table_of(program_flags()),
        two_columns({std::begin(kFirstSteps), std::end(kFirstSteps)}),
        two_columns({std::begin(kExitStatuses), std::end(kExitStatuses)}));
}

std::string help_of(const Command& command) {
    return fmt::format("{}\nUsage: retrofx {} {}\n\n{}\nExamples:\n  {}\n", command.summary,
                       command.name, usage_of(command), table_of(listed_arguments(command)),
                       join(command.examples, "\n  "));
}

}  // namespace retrofx::cli
