#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "json/value.h"
#include "param/animated.h"
#include "param/spec.h"

namespace retrofx::param {

/// The vars of one preset. Vars are untyped: each use converts the value to the kind that it needs.
class Scope {
public:
    /// `home` is the scope that resolves names inside `value`: this one, or the including preset's.
    void define(const std::string& name, json::Value value, Scope& home);

    bool has(const std::string& name) const { return vars_.contains(name); }
    std::vector<std::string> names() const;

    /// The names and locations of the vars that were never read.
    std::map<std::string, json::Location> unused() const;

    struct Resolved {
        const json::Value& value;
        Scope& scope;
    };

    /// Resolves text that is exactly "${name}" to the var's value, of any kind. Others are
    /// unchanged.
    Resolved resolve(const json::Value& value);

    /// Converts a number or text to a string, substituting each "${name}".
    std::string interpolate(const json::Value& value);

    /// Reads a var as a number, a point or a colour. An undefined var is reported at `use`.
    Animated animated(const std::string& name, Kind kind, const json::Location& use);

    /// The location for an error in the evaluated `value`. If it reads vars that a flag or an
    /// including preset overrides, the location lists those overrides first.
    json::Location location_of(const json::Value& value);

private:
    // Each conversion is cached, so that vars built from vars take linear time.
    struct Var {
        json::Value value;
        Scope* home = nullptr;
        bool is_used = false;
        bool is_being_read = false;
        std::optional<std::string> text;
        std::map<Kind, Animated> animated;
        std::optional<std::set<std::string>> overrides;  ///< See overrides_of().
    };
    class Reading;

    /// Adds a description of each override of a var that `value` reads, directly or indirectly.
    void collect_overrides(const json::Value& value, std::set<std::string>& found, int depth);
    const std::set<std::string>& overrides_of(const std::string& name, Var& var, int depth);

    std::map<std::string, Var> vars_;
    int depth_ = 0;
};

/// Letters, digits and underscores, not starting with a digit.
bool is_identifier(std::string_view name);

}  // namespace retrofx::param
