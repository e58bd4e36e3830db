#include "param/spec.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "json/parse.h"

namespace retrofx::param {
namespace {

Spec row(std::string name, Kind kind, std::string help, Table members = {}) {
    return {.name = std::move(name),
            .kind = kind,
            .help = std::move(help),
            .members = std::move(members)};
}

std::string range_of(const Spec& spec) {
    if (spec.max >= limits::kSeconds) {
        return spec.min <= -kFar ? "" : fmt::format(" from {}", spec.min);
    }
    return fmt::format(" from {} to {}", spec.min, spec.max);
}

std::string percentage_of(const Spec& spec) {
    if (spec.unit == Unit::None) return "";
    if (spec.unit == Unit::Share) return ", or %";
    if (component_count(spec.kind) != 1) return ", in pixels or % of the width and height";
    return spec.unit == Unit::Columns ? ", or % of the width" : ", or % of the height";
}

}  // namespace

Spec Spec::constant() && {
    freedom = Depends::OnNothing;
    return std::move(*this);
}

Spec Spec::timed() && {
    freedom = Depends::OnClip;
    return std::move(*this);
}

Spec Spec::in_pixels(Unit of) && {
    unit = of;
    return std::move(*this);
}

Spec Spec::required() && {
    is_required = true;
    return std::move(*this);
}

Spec Spec::at_least(std::size_t items) && {
    min_items = items;
    return std::move(*this);
}

Spec Spec::defaults_to(std::string_view text) && {
    initial = json::parse(text, {"the default of " + name, {}});
    return std::move(*this);
}

Spec number(std::string name, Range range, std::string help) {
    Spec spec = row(std::move(name), Kind::Number, std::move(help));
    if (range.initial) spec.initial = *range.initial;
    spec.min = range.min;
    spec.max = range.max;
    return spec;
}

Spec integer(std::string name, Range range, std::string help) {
    Spec spec = number(std::move(name), range, std::move(help));
    spec.kind = Kind::Integer;
    return spec;
}

Spec seconds(std::string name, std::optional<double> initial, std::string help) {
    return number(std::move(name), {initial, 0, limits::kSeconds}, std::move(help)).timed();
}

Spec point(std::string name, std::optional<Vec2> initial, std::string help) {
    Spec spec = number(std::move(name), {.min = -kFar, .max = kFar}, std::move(help));
    spec.kind = Kind::Point;
    if (initial) spec.initial = json::Array{initial->x, initial->y};
    return spec;
}

Spec color(std::string name, const char* initial, std::string help) {
    Spec spec = text(std::move(name), initial, std::move(help));
    spec.kind = Kind::Color;
    spec.max = 1;
    return spec;
}

Spec flag(std::string name, bool initial, std::string help) {
    Spec spec = row(std::move(name), Kind::Flag, std::move(help));
    spec.initial = initial;
    return spec;
}

Spec text(std::string name, const char* initial, std::string help) {
    Spec spec = row(std::move(name), Kind::Text, std::move(help));
    if (initial != nullptr) spec.initial = initial;
    return spec;
}

Spec choice(std::string name, std::vector<std::string> choices, std::string help) {
    Spec spec = row(std::move(name), Kind::Choice, std::move(help));
    spec.initial = choices.front();
    spec.choices = std::move(choices);
    return spec;
}

Spec path(std::string name, std::string help) {
    return row(std::move(name), Kind::Path, std::move(help));
}

Spec size(std::string name, std::string help) {
    return row(std::move(name), Kind::Size, std::move(help));
}

Spec object(std::string name, Table members, std::string help) {
    return row(std::move(name), Kind::Object, std::move(help), std::move(members));
}

Spec list(std::string name, Spec item, std::string help) {
    return row(std::move(name), Kind::List, std::move(help), {std::move(item)});
}

Spec map(std::string name, Spec item, std::string help) {
    return row(std::move(name), Kind::Map, std::move(help), {std::move(item)});
}

Spec one_of(std::string name, Table alternatives, std::string help) {
    return row(std::move(name), Kind::OneOf, std::move(help), std::move(alternatives));
}

Spec tagged(std::string name, Table objects, std::string help) {
    return row(std::move(name), Kind::Tagged, std::move(help), std::move(objects));
}

Spec source(std::string name, std::string help) {
    return row(std::move(name), Kind::Source, std::move(help));
}

Spec effects(std::string name, std::string help) {
    return row(std::move(name), Kind::Effects, std::move(help));
}

Spec custom(std::string name, std::string forms, std::string_view schema, std::string help) {
    Spec spec = row(std::move(name), Kind::Custom, std::move(help));
    spec.forms = std::move(forms);
    spec.schema = json::parse(schema, {"the schema of " + spec.name, {}});
    return spec;
}

Table operator+(Table first, const Table& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<std::string> names_of(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const Spec& spec : table) names.push_back(spec.name);
    return names;
}

const Spec* find(const Table& table, std::string_view name) {
    for (const Spec& spec : table) {
        if (spec.name == name) return &spec;
    }
    return nullptr;
}

int component_count(Kind kind) {
    switch (kind) {
        case Kind::Number:
        case Kind::Integer: return 1;
        case Kind::Point: return 2;
        case Kind::Color: return 4;
        default: return 0;
    }
}

std::string forms_of(const Spec& spec) {
    if (!spec.forms.empty()) return spec.forms;
    switch (spec.kind) {
        case Kind::Number: return "a number" + range_of(spec) + percentage_of(spec);
        case Kind::Integer: return "a whole number" + range_of(spec) + percentage_of(spec);
        case Kind::Point: return "a point [x, y]" + percentage_of(spec);
        case Kind::Color: return "a colour";
        case Kind::Flag: return "true or false";
        case Kind::Text: return "text";
        case Kind::Choice: return quote_choices(spec.choices);
        case Kind::Path: return "a path";
        case Kind::Size: return R"([width, height] or "WxH")";
        case Kind::Object: return "an object";
        case Kind::List:
            if (spec.unit == Unit::Box) return "[x, y, width, height]" + percentage_of(spec);
            return "a list, each " + forms_of(spec.members.front());
        case Kind::Map: return "an object of names, each " + forms_of(spec.members.front());
        case Kind::Tagged: return R"(an object with a "type")";
        case Kind::Source: return R"(a path, or an object with a "type")";
        case Kind::Effects: return "a list of effects";
        case Kind::Custom:
        case Kind::OneOf: break;
    }
    std::vector<std::string> forms;
    forms.reserve(spec.members.size());
    for (const Spec& alternative : spec.members) forms.push_back(forms_of(alternative));
    return join(forms, "; or ");
}

}  // namespace retrofx::param
