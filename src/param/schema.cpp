#include "param/schema.h"

#include "base/strings.h"
#include "json/parse.h"
#include "param/easing.h"

namespace retrofx::param {
namespace {

using json::Array;
using json::Object;
using json::Value;

Value reference(const std::string& name) {
    return Object{{"$ref", "#/definitions/" + name}};
}

Value object_schema(const Table& table, bool has_type) {
    Object properties;
    Array required;
    if (has_type) properties.push_back({"type", true});
    for (const Spec& member : table) {
        properties.push_back({member.name, schema_of(member)});
        if (member.is_required) required.emplace_back(member.name);
    }
    Value schema =
        Object{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
    if (!required.empty()) schema.set("required", required);
    return schema;
}

/// Uses if/then instead of anyOf, so that an editor flags the wrong key and not the whole object.
Value tagged_schema(const Table& types) {
    Array names;
    Array cases;
    for (const Spec& type : types) {
        const Value name = Object{{"const", type.name}, {"description", type.help}};
        const Value condition =
            Object{{"properties", Object{{"type", Object{{"const", type.name}}}}},
                   {"required", Array{"type"}}};
        names.push_back(name);
        cases.emplace_back(Object{{"if", condition}, {"then", object_schema(type.members, true)}});
    }
    names.push_back(reference("var"));
    return Object{{"type", "object"},
                  {"required", Array{"type"}},
                  {"properties", Object{{"type", Object{{"anyOf", names}}}}},
                  {"allOf", cases}};
}

/// A choice such as "4" may be written without its quotes.
Array spellings_of(const std::vector<std::string>& choices) {
    Array spellings = json::to_array(choices);
    for (const std::string& each : choices) {
        if (const auto as_number = parse_number(each)) spellings.emplace_back(*as_number);
    }
    return spellings;
}

Array forms(const Spec& spec) {
    const Value any_text = Object{{"type", "string"}};
    switch (spec.kind) {
        case Kind::Number:
        case Kind::Integer:
            return {Object{{"type", spec.kind == Kind::Number ? "number" : "integer"},
                           {"minimum", spec.min},
                           {"maximum", spec.max}},
                    any_text};
        case Kind::Point: return {reference("point"), any_text};
        case Kind::Color: return {reference("rgba"), any_text};
        case Kind::Size: return {reference("point"), any_text};
        case Kind::Text:
        case Kind::Path: return {Object{{"type", "number"}}, any_text};
        case Kind::Source: return {reference("source"), any_text};
        case Kind::Flag: return {Object{{"type", "boolean"}}, reference("var")};
        case Kind::Choice: return {Object{{"enum", spellings_of(spec.choices)}}, reference("var")};
        case Kind::Object: return {object_schema(spec.members, false), reference("var")};
        case Kind::Tagged: return {tagged_schema(spec.members), reference("var")};
        case Kind::Custom: return {spec.schema, reference("var")};
        case Kind::Effects:
            return {Object{{"type", "array"}, {"items", reference("effect")}}, reference("var")};
        case Kind::List:
            return {Object{{"type", "array"},
                           {"minItems", spec.min_items},
                           {"items", schema_of(spec.members.front())}},
                    reference("var")};
        case Kind::Map:
            return {Object{{"type", "object"},
                           {"additionalProperties", schema_of(spec.members.front())}},
                    reference("var")};
        case Kind::OneOf: break;
    }
    Array alternatives;
    for (const Spec& member : spec.members) alternatives.push_back(schema_of(member));
    return alternatives;
}

}  // namespace

Value schema_of(const Spec& spec) {
    Array alternatives = forms(spec);
    if (component_count(spec.kind) > 0 && spec.freedom == Depends::OnTime) {
        alternatives.push_back(reference("keys"));
    }
    Value schema = Object{};
    if (spec.unit != Unit::None) {
        schema.set("description", std::string(trim(spec.help + " It is " + forms_of(spec) + '.')));
    } else if (!spec.help.empty()) {
        schema.set("description", spec.help);
    }
    if (!spec.initial.is_null()) schema.set("default", spec.initial);
    schema.set("anyOf", std::move(alternatives));
    return schema;
}

Value schema_definitions() {
    Value definitions = json::parse(R"({
        "var": {"type": "string", "pattern": "\\$\\{"},
        "part": {"anyOf": [{"type": ["number", "string"]}, {"$ref": "#/definitions/keys"}]},
        "point": {"type": "array", "minItems": 2, "maxItems": 2,
                  "items": {"$ref": "#/definitions/part"}},
        "rgba": {"type": "array", "minItems": 3, "maxItems": 4,
                 "items": {"$ref": "#/definitions/part"}},
        "keys": {"type": "object", "required": ["keys"], "additionalProperties": false,
                 "properties": {"keys": {"type": "array", "minItems": 1,
                                         "items": {"$ref": "#/definitions/key"}}}},
        "key": {"description": "[seconds, value] or [seconds, value, easing]",
                "type": "array", "minItems": 2, "maxItems": 3,
                "items": [{"type": ["number", "string"]}, true, {"$ref": "#/definitions/easing"}]}
    })",
                                    {"the schema", {}});
    definitions.set("easing",
                    schema_of(choice("", easing_names(),
                                     "The easing from the previous keyframe to this one.")));
    return definitions;
}

}  // namespace retrofx::param
