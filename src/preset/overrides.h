#pragma once

#include <set>
#include <string>
#include <vector>

#include "json/value.h"

namespace retrofx::preset {

/// A value from the command line. Errors in it name `flag`, and its paths start from the working
/// folder.
json::Value from_flag(const std::string& flag, const std::string& text);

/// The same for a path, into which no var is put, whatever it holds.
json::Value path_from_flag(const std::string& flag, std::string text);

/// Only the parameter knows whether 007 is a number, so anything but plain JSON stays text.
json::Value parsed_if_json(json::Value text);

/// Gives a preset the source at `path`, keeping how its own was fitted.
void replace_source(json::Value& document, const json::Value& path);

/// The --set flags. They edit JSON before it is checked, so that they are checked like the rest.
class Overrides {
public:
    /// `assignment` is PATH=VALUE, and `flag` is the one that gave it, for messages.
    void add_assignment(const std::string& flag, const std::string& assignment);
    void add(std::vector<std::string> path, json::Value value);

    /// Applies those that name a key or an effect of the preset itself.
    void apply_to_root(json::Value& document);

    /// Applies those of the rest that name one of this included preset's effects.
    void apply_to_include(json::Value& document);

    /// Throws for one that named nothing.
    void check_all_applied() const;

private:
    struct Override {
        std::vector<std::string> path;
        json::Value value;
        bool is_in_root = false;
        int times_applied = 0;
    };

    bool apply_to_effect(const Override& change, json::Value& document, bool is_root);

    std::vector<Override> overrides_;
    std::vector<std::string> known_names_;
    std::set<std::string> var_names_;
};

}  // namespace retrofx::preset
