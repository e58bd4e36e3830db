#pragma once

#include <optional>
#include <string>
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
    Source,   ///< Read by the preset's loader, which knows the catalogue.
    Effects,  ///< Likewise.
    Custom,   ///< Left as JSON for its owner to read.
};

/// One row of a parameter table. Checking, uniforms, help, the schema and the reference all
/// come from it.
struct Spec {
    std::string name;
    Kind kind = Kind::Number;
    std::string help;
    json::Value initial;  ///< Null if there is no default.
    double min = 0;
    double max = 0;
    std::vector<std::string> choices;
    std::vector<Spec> members;
    std::size_t min_items = 0;
    std::optional<std::size_t> max_items;
    Depends freedom = Depends::OnTime;  ///< The most that a number, point or colour may depend on.
    bool is_required = false;
    std::string forms;   ///< What it takes, in words, where its kind does not say.
    json::Value schema;  ///< For Custom: the same, as JSON Schema.

    /// For what sizes an image or decides the passes.
    Spec constant() &&;
    /// For a time: it cannot move, but may be written with `duration`.
    Spec timed() &&;
    Spec required() &&;
    Spec at_least(std::size_t items) &&;
    /// `text` is JSON.
    Spec defaults_to(std::string_view text) &&;
};

using Table = std::vector<Spec>;

struct Range {
    std::optional<double> initial;
    double min = 0;
    double max = 1;
};

/// The bound on coordinates, and on other numbers that have no natural one.
constexpr double kFar = 1e7;

Spec number(std::string name, Range range, std::string help);
Spec integer(std::string name, Range range, std::string help);
/// A time or a length of time, from 0.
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

/// What the parameter takes, in a few words: "a number from 0 to 1".
std::string forms_of(const Spec& spec);

}  // namespace retrofx::param
