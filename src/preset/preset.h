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
    std::size_t varied_sets = 0;  ///< The number of trailing `sets` that come from --vary.

    /// Gives a preset without a source the test card, so that it can be validated.
    bool lends_source = false;

    /// Whether --duration or --set gives the length.
    bool sets_duration() const;
};

/// A validated preset, with its vars, includes and overrides expanded.
struct Preset {
    param::Setting settings;
    std::vector<std::string> warnings;
    std::string flags;  ///< The flags that changed a built-in preset. Empty for a file.
    bool is_duration_from_flag = false;
    bool is_source_trim_from_flag = false;  ///< If so, the trim also shortens "duration".
    /// The --trim value when the source is not footage. It trims the whole scene, because layers,
    /// effects and music are timed against a generated source.
    std::optional<json::Value> scene_trim;
};

/// Loads and validates a preset. Throws InputError.
Preset load(const Request& request);

/// A built-in preset is valid unless flags change it. If `error` points at a line of one, this
/// rethrows it with `flags` as the location.
void blame_flags_for_builtin(const InputError& error, const std::string& flags);

}  // namespace retrofx::preset
