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

/// The vars of one preset. A var has no type of its own: each use reads it as what it needs.
class Scope {
public:
    /// `home` is where the names inside `value` are looked up: this scope, or an includer's.
    void define(const std::string& name, json::Value value, Scope& home);

    bool has(const std::string& name) const { return vars_.contains(name); }
    std::vector<std::string> names() const;

    /// The vars that nothing has read, and where their values are.
    std::map<std::string, json::Location> unused() const;

    struct Resolved {
        const json::Value& value;
        Scope& scope;
    };

    /// Text that is only "${name}" stands for the var's whole value, of any kind.
    Resolved resolve(const json::Value& value);

    /// A number or text as text, with each "${name}" put in.
    std::string interpolate(const json::Value& value);

    /// The var as a number, a point or a colour. `use` is blamed if it is not defined.
    Animated animated(const std::string& name, Kind kind, const json::Location& use);

    /// Where to report a fault in what `value` comes to. If it reads vars that a flag or an
    /// including preset has set, the location names those and their values first.
    json::Location location_of(const json::Value& value);

private:
    // Each reading is kept, so that vars built from vars cost no more than their count.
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

    /// Adds a description of each override of a var that `value` reads, however indirectly.
    void collect_overrides(const json::Value& value, std::set<std::string>& found, int depth);
    const std::set<std::string>& overrides_of(const std::string& name, Var& var, int depth);

    std::map<std::string, Var> vars_;
    int depth_ = 0;
};

/// Letters, digits and underscores, not starting with a digit.
bool is_identifier(std::string_view name);

}  // namespace retrofx::param
