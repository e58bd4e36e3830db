#pragma once

#include <string_view>
#include <utility>

#include "cli/command.h"

namespace retrofx::cli {

constexpr std::string_view kPurpose = "Renders retro effects from a JSON preset to MP4, GIF or PNG";

constexpr std::pair<const char*, const char*> kFirstSteps[] = {
    {"retrofx render demo -o demo.mp4", "Renders a first clip, with no input needed"},
    {"retrofx render crt -i capture.mp4 -o a.gif", "Applies a look to your own footage"},
    {"retrofx sheet -i capture.mp4 -o looks.png", "Compares every built-in look on your footage"},
    {"retrofx new demo -o mine.json", "Copies a preset for you to edit"},
    {"retrofx describe bloom", "Lists an effect's keys"},
    {"retrofx render --help", "Lists a command's flags"},
};

constexpr std::pair<const char*, const char*> kExitStatuses[] = {
    {"0", "Done"},
    {"1", "The work failed"},
    {"2", "The command, a preset or an input is wrong"},
    {"130", "Interrupted"},
};

bool is_flag(const Argument& argument);
bool takes_value(const Argument& argument);
bool is_repeatable(const Argument& argument);

/// The spellings of a flag, such as "-o" and "--output".
std::vector<std::string> spellings_of(const Argument& flag);

/// The label in the help, such as "-o, --output OUT".
std::string label_of(const Argument& argument);

/// The usage line after the command's name, such as "PRESET -o OUT [FLAG]...".
std::string usage_of(const Command& command);

/// The positional arguments, then the flags, with the --help that every command takes.
std::vector<Argument> listed_arguments(const Command& command);

/// The flags that are given without a command.
std::vector<Argument> program_flags();

std::string overview_of(const std::vector<Command>& commands);
std::string help_of(const Command& command);

}  // namespace retrofx::cli
