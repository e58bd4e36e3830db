#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "effects/effect.h"
#include "json/value.h"

namespace retrofx::preset {

/// Wraps text from the command line. Errors in it name `flag`, and paths in it are relative to
/// `folder`.
json::Value from_flag(const std::string& flag, const std::string& text,
                      const std::filesystem::path& folder = {});

/// Escapes "${", so that no var is substituted into the text.
std::string escape_vars(std::string text);

/// Like from_flag, but with vars escaped.
json::Value path_from_flag(const std::string& flag, std::string text,
                           const std::filesystem::path& folder);

/// Parses text that is a JSON array, object or quoted string. Anything else stays text, because
/// only the parameter knows whether 007 is a number.
json::Value parsed_if_json(json::Value text);

/// Replaces the preset's source with the file at `path`, keeping keys such as `fit`. `claiming` is
/// source_claiming() of that file.
void replace_source(json::Value& document, const json::Value& path,
                    const effects::SourceSpec* claiming);

/// The --set overrides. They edit the JSON before validation, so they are validated like the rest
/// of the preset.
class Overrides {
public:
    /// Paths in the assignments are relative to `folder`.
    explicit Overrides(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }

    /// `assignment` is PATH=VALUE, and `flag` is the one that gave it, for messages.
    void add_assignment(const std::string& flag, const std::string& assignment);
    void add(std::vector<std::string> path, json::Value value);

    /// Applies the overrides that name a top-level key or one of the root preset's effects.
    void apply_to_root(json::Value& document);

    /// Applies the remaining overrides that name an effect of this included preset.
    void apply_to_include(json::Value& document);

    /// Throws if an override matched no key or effect.
    void check_all_applied() const;

    /// Throws if apply_to_root() left an override for an included preset.
    void check_all_in_root() const;

private:
    struct Override {
        std::vector<std::string> path;
        json::Value value;
        bool is_in_root = false;
        int times_applied = 0;
    };

    bool apply_to_effect(const Override& change, json::Value& document, bool is_root);

    std::filesystem::path folder_;
    std::vector<Override> overrides_;
    std::vector<std::string> known_names_;
    std::set<std::string> var_names_;
};

}  // namespace retrofx::preset
