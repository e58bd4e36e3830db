#pragma once

#include <optional>
#include <string>
#include <vector>

#include "param/setting.h"

namespace retrofx::preset {

/// A preset and the flags that change it, as they were typed.
struct Request {
    std::string preset;  ///< A file, or a built-in preset's name.
    std::optional<std::string> input;
    std::optional<std::string> trim;
    std::optional<std::string> grid;
    std::optional<std::string> audio_track;
    std::optional<std::string> fps;
    std::optional<std::string> duration;
    std::optional<std::string> seed;
    std::optional<std::string> quality;
    std::vector<std::string> sets;
    std::size_t varied_sets = 0;  ///< How many of those, at the end, come from --vary.

    /// Lets a preset without a source be checked, by giving it the test card.
    bool lends_source = false;

    /// Whether --duration or --set gives the length.
    bool sets_duration() const;
};

/// A preset whose every key is checked, with its vars, includes and overrides put in.
struct Preset {
    param::Setting settings;
    std::vector<std::string> warnings;
    std::string flags;  ///< Those that changed a built-in preset, as typed. Empty for a file.
    bool is_duration_from_flag = false;
    bool is_source_trim_from_flag = false;  ///< It then also cuts the preset's own "duration".
    /// --trim, unless the source is footage. Layers, effects and music are timed against such a
    /// source, so they are trimmed with it, as if the preset were a trimmed source of another.
    std::optional<json::Value> scene_trim;
};

/// Throws InputError.
Preset load(const Request& request);

/// A built-in preset is valid until flags change it. So if `error` points at a line of one, this
/// throws it again with `flags` in the line's place.
void blame_flags_for_builtin(const InputError& error, const std::string& flags);

}  // namespace retrofx::preset
