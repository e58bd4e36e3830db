#pragma once

#include <string_view>
#include <utility>

#include "cli/command.h"

namespace retrofx::cli {

constexpr std::string_view kPurpose = "Renders retro effects from a JSON preset to MP4, GIF or PNG";

constexpr std::pair<const char*, const char*> kFirstSteps[] = {
    {"retrofx render demo -o demo.mp4", "A first clip, with nothing to prepare"},
    {"retrofx render demo -i capture.mp4 -o a.gif", "The same look on your own footage"},
    {"retrofx sheet -i capture.mp4 -o looks.png", "Every built-in look on it, side by side"},
    {"retrofx new demo -o mine.json", "A preset to edit"},
    {"retrofx describe bloom", "An effect's keys"},
    {"retrofx render --help", "A command's flags"},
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

/// "-o" and "--output".
std::vector<std::string> spellings_of(const Argument& flag);

/// "-o, --output OUT".
std::string label_of(const Argument& argument);

/// What follows the command's name: "PRESET -o OUT [FLAG]...".
std::string usage_of(const Command& command);

/// The positional arguments, then the flags, with the --help that every command takes.
std::vector<Argument> listed_arguments(const Command& command);

/// The flags that take the place of a command.
std::vector<Argument> program_flags();

std::string overview_of(const std::vector<Command>& commands);
std::string help_of(const Command& command);

}  // namespace retrofx::cli
