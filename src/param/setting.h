#pragma once

#include <any>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "json/value.h"
#include "param/animated.h"
#include "param/spec.h"

namespace retrofx::param {

/// A parameter's checked value, with vars put in and defaults filled in. Objects and lists hold
/// further settings. Asking for the wrong kind is a programming error.
class Setting {
public:
    using Children = std::vector<Setting>;
    using Data =
        std::variant<std::monostate, Animated, bool, std::string, Size, Children, json::Value>;

    std::string name;
    Kind kind = Kind::Object;  ///< For a OneOf, the alternative's.
    std::string type;          ///< The "type" of a tagged object, a source or an effect.
    json::Location location;   ///< For a default, that of the object which lacks the key.
    bool is_given = false;     ///< Written by the user, and so not a default.
    Data data;
    std::any opened;  ///< The file whose own table this was checked against, if any.

    /// False if it was left out and has no default. An object left out holds its defaults, and
    /// a list left out is empty.
    bool has_value() const { return !std::holds_alternative<std::monostate>(data); }

    const Animated& animated() const { return std::get<Animated>(data); }

    /// These four are for parameters that their table marks as constant.
    double number() const { return constant()[0]; }
    int integer() const { return static_cast<int>(number()); }
    Vec2 point() const { return {constant()[0], constant()[1]}; }
    Vec4 constant() const;

    bool flag() const { return std::get<bool>(data); }
    const std::string& text() const { return std::get<std::string>(data); }
    std::filesystem::path path() const { return text(); }
    Size size() const { return std::get<Size>(data); }
    const json::Value& custom() const { return std::get<json::Value>(data); }

    /// The items of a list, or the members of an object or a map.
    const Children& items() const { return std::get<Children>(data); }
    Children& items() { return std::get<Children>(data); }

    const Setting* find(std::string_view key) const;
    const Setting& operator[](std::string_view key) const;

    [[noreturn]] void fail(std::string_view message) const { location.fail(message); }
};

}  // namespace retrofx::param
