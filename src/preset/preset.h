#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/analysis.h"
#include "param/setting.h"

namespace retrofx::preset {

/// A flag that overrides one key of the preset, such as --fps.
struct KeyFlag {
    std::string flag;
    std::string key;  ///< A dotted path, such as "output.quality".
    json::Value value;
};

/// A preset and the options that change it. Paths are as they were written.
struct Request {
    std::string preset;  ///< A file, or a built-in preset's name.
    std::optional<std::string> input;
    std::optional<json::Value> trim;
    std::vector<KeyFlag> key_flags;
    std::vector<std::string> sets;  ///< Each is PATH=VALUE.
    std::size_t varied_sets = 0;    ///< The number of trailing `sets` that come from --vary.

    /// Gives a preset without a source the test card, and one without an input the sample, so that
    /// it can be validated.
    bool lends_source = false;

    /// What the paths in `preset`, `input` and `sets` are relative to. Empty for the working
    /// folder.
    std::filesystem::path folder;
    json::Location input_location;  ///< Where errors in `input` point. The default is "-i".

    /// The path by which to open the preset, or nothing if it is built in.
    std::optional<std::filesystem::path> preset_file() const;
    /// The path by which to open the input, if there is one.
    std::optional<std::filesystem::path> input_path() const;

    bool has_flag_for(std::string_view key) const;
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
    /// Presets with the same inputs may share these.
    std::shared_ptr<analysis::AnalysisCache> analyses = std::make_shared<analysis::AnalysisCache>();
};

/// Loads and validates a preset. Throws InputError.
Preset load(const Request& request);

/// A built-in preset is valid unless flags change it. If `error` points at a line of one, this
/// rethrows it with `flags` as the location.
void blame_flags_for_builtin(const InputError& error, const std::string& flags);

}  // namespace retrofx::preset
