#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/geometry.h"
#include "json/value.h"
#include "param/animated.h"

namespace retrofx::param {

enum class Kind {
    Number,
    Integer,
    Point,
    Color,
    Flag,
    Text,
    Choice,
    Path,
    Size,
    Object,   ///< `members` are its keys.
    List,     ///< Any number of `members[0]`.
    Map,      ///< Any keys, each holding a `members[0]`.
    OneOf,    ///< The first of `members` whose shape fits.
    Tagged,   ///< An object whose "type" names one of `members`.
    Source,   ///< A source. The preset loader reads it.
    Effects,  ///< A list of effects. The preset loader reads it.
    Custom,   ///< Raw JSON, which its owner parses.
};

/// What a number or a point is measured in, and so what a percentage refers to. A point's x always
/// refers to the width, and its y to the height.
enum class Unit {
    None,     ///< It is no length, and takes no percentage.
    Grid,     ///< Grid pixels. A percentage is of the height.
    Columns,  ///< Grid pixels along x. A percentage is of the width.
    World,    ///< World pixels. A percentage is of the camera's view at a zoom of 1.
    Share,    ///< A fraction of the picture, so that "100%" is 1.
    Box,      ///< For a list: [x, y, width, height] in grid pixels.
};

/// The specification of one parameter. Validation, uniforms, help, the JSON Schema and the
/// reference pages are all generated from it.
struct Spec {
    std::string name;
    Kind kind = Kind::Number;
    std::string help;
    json::Value initial;  ///< The default value, or null if there is none.
    double min = 0;
    double max = 0;
    std::vector<std::string> choices;
    std::vector<Spec> members;
    std::size_t min_items = 0;
    std::optional<std::size_t> max_items;
    Depends freedom = Depends::OnTime;  ///< What a number, point or colour may depend on.
    Unit unit = Unit::None;
    bool is_required = false;
    std::string forms;   ///< Describes the accepted values, overriding the text for its kind.
    json::Value schema;  ///< For Custom: the JSON Schema of the accepted values.

    /// Forbids animation. Use it for parameters that set an image's size or decide the passes.
    Spec constant() &&;
    /// Forbids animation, but allows expressions that use `duration`. Use it for times.
    Spec timed() &&;
    /// Marks a length or a position, which then also takes a percentage such as "6%".
    Spec in_pixels(Unit of = Unit::Grid) &&;
    /// Marks a length or a position that is a fraction of the picture. "50%" is then 0.5.
    Spec as_share() && { return std::move(*this).in_pixels(Unit::Share); }
    Spec required() &&;
    Spec at_least(std::size_t items) &&;
    /// Sets the default from JSON text.
    Spec defaults_to(std::string_view text) &&;
};

using Table = std::vector<Spec>;

struct Range {
    std::optional<double> initial;
    double min = 0;
    double max = 1;
};

/// The range limit for coordinates and other numbers with no natural limit.
constexpr double kFar = 1e7;

Spec number(std::string name, Range range, std::string help);
Spec integer(std::string name, Range range, std::string help);
/// A non-negative time or duration.
Spec seconds(std::string name, std::optional<double> initial, std::string help);
Spec point(std::string name, std::optional<Vec2> initial, std::string help);
/// A null `initial` means no default.
Spec color(std::string name, const char* initial, std::string help);
Spec flag(std::string name, bool initial, std::string help);
Spec text(std::string name, const char* initial, std::string help);
/// The first choice is the default.
Spec choice(std::string name, std::vector<std::string> choices, std::string help);
Spec path(std::string name, std::string help);
Spec size(std::string name, std::string help);
Spec object(std::string name, Table members, std::string help);
Spec list(std::string name, Spec item, std::string help);
Spec map(std::string name, Spec item, std::string help);
Spec one_of(std::string name, Table alternatives, std::string help);
Spec tagged(std::string name, Table objects, std::string help);
Spec source(std::string name, std::string help);
Spec effects(std::string name, std::string help);
Spec custom(std::string name, std::string forms, std::string_view schema, std::string help);

Table operator+(Table first, const Table& second);
std::vector<std::string> names_of(const Table& table);
const Spec* find(const Table& table, std::string_view name);

/// How many numbers a value of this kind has; 0 unless it is a number, a point or a colour.
int component_count(Kind kind);

/// Describes the accepted values, such as "a number from 0 to 1".
std::string forms_of(const Spec& spec);

}  // namespace retrofx::param
