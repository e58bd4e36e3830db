#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "json/value.h"
#include "param/animated.h"
#include "param/spec.h"

namespace retrofx::param {

/// A loaded file that declares parameters of its own, such as a shader. Each kind of file derives
/// from this class.
class ParamFile {
public:
    virtual ~ParamFile() = default;

    virtual Table params() const = 0;
};

/// A parameter's validated value, with vars substituted and defaults filled in. Objects and lists
/// contain further settings. Asking for the wrong kind is a programming error.
class Setting {
public:
    using Children = std::vector<Setting>;
    using Data =
        std::variant<std::monostate, Animated, bool, std::string, Size, Children, json::Value>;

    std::string name;
    Kind kind = Kind::Object;  ///< For a OneOf, the selected alternative's kind.
    std::string type;          ///< The "type" of a tagged object, a source or an effect.
    json::Location location;   ///< For a default, the enclosing object's location.
    bool is_given = false;     ///< True if the user wrote it, and false for a default.
    Unit unit = Unit::None;
    Data data;
    std::shared_ptr<const ParamFile> file;  ///< The file that declared some of its keys, if any.
    /// Owns the results of measured_in(), so that references into them last as long as this does.
    mutable std::vector<std::shared_ptr<const Setting>> measured;

    /// This setting with its percentages, `width` and `height` referring to a picture that is
    /// `grid` grid pixels or `world` world pixels in size. Sources and effects inside it are left
    /// alone, because each has its own picture.
    const Setting& measured_in(Size grid, Size world) const;
    const Setting& measured_in(Size grid) const { return measured_in(grid, grid); }

    /// False if the key was omitted and has no default. An omitted object holds its members'
    /// defaults, and an omitted list is empty.
    bool has_value() const { return !std::holds_alternative<std::monostate>(data); }

    const Animated& animated() const { return std::get<Animated>(data); }

    /// These four accessors are only for parameters marked with Spec::constant().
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
    Setting& operator[](std::string_view key);

    [[noreturn]] void fail(std::string_view message) const { location.fail(message); }
};

}  // namespace retrofx::param
