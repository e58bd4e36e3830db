#pragma once

// A parser for Godot's text format: .tres, .tscn, .import and project.godot.

#include <map>
#include <optional>
#include <vector>

#include "hosts/files.h"

namespace retrofx::hosts::godot {

struct Property;

/// A value, flattened to what a shader can use.
struct Variant {
    std::string type;             ///< "Color", "SubResource"... Empty for a plain value.
    std::string text;             ///< A string, a number as written, or a call's first argument.
    std::vector<double> numbers;  ///< All nested numbers, flattened. True is 1.
    std::size_t stride = 0;       ///< In a list of vectors, the numbers in each; else 0.
    std::vector<Property> members;
    json::Location location;
};

struct Property {
    std::string name;
    Variant value;
};

/// Returns null if there is no such property.
const Variant* find(const std::vector<Property>& properties, std::string_view name);

/// A heading such as [sub_resource type="Curve" id=1], and the lines under it.
struct Section {
    std::string tag;
    std::vector<Property> heading;
    std::vector<Property> properties;
    json::Location location;

    /// Returns an attribute of the heading, or an empty string if it is absent.
    std::string attribute(std::string_view name) const;
    const Variant* find(std::string_view name) const { return godot::find(properties, name); }
    double number(std::string_view name, double otherwise) const;
    bool flag(std::string_view name, bool otherwise = false) const;
    std::vector<double> numbers(std::string_view name, std::vector<double> otherwise = {}) const;
};

struct Document {
    std::filesystem::path path;
    std::vector<Section> sections;  ///< The first has no tag, and holds what precedes all headings.

    const Section* find(std::string_view tag) const;
};

Document parse_document(const SourceFile& file);

/// Whether the text is a resource or a scene, not a shader's code.
bool is_document(std::string_view text);

}  // namespace retrofx::hosts::godot
