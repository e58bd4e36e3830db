#include "hosts/isf/header.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "hosts/isf/loose_json.h"
#include "param/scope.h"

namespace retrofx::hosts::isf {
namespace {

constexpr std::size_t kMaxInputs = 1024;
constexpr std::size_t kMaxFormulaLength = 1000;

const std::map<std::string, Picture::Kind> kPictureKinds{{"image", Picture::Kind::Image},
                                                         {"audio", Picture::Kind::Audio},
                                                         {"audiofft", Picture::Kind::Audio},
                                                         {"cube", Picture::Kind::Cube}};

/// Finds a member case-insensitively. A JSON null counts as absent.
const json::Value* member(const json::Value& object, std::string_view key) {
    for (const json::Member& each : object.members()) {
        if (lower_case(each.key) == lower_case(key) && !each.value.is_null()) return &each.value;
    }
    return nullptr;
}

std::string text_of(const json::Value& object, std::string_view key) {
    const json::Value* value = member(object, key);
    if (value != nullptr && !value->is_text()) value->fail_expecting(quote(key), "text");
    return value != nullptr ? value->text() : "";
}

/// ISF editors write numbers as booleans, booleans as numbers, and both as strings.
double number_from(const json::Value& value, std::string_view key) {
    if (value.is_number()) return value.number();
    if (value.is_flag()) return value.flag() ? 1 : 0;
    if (value.is_text()) {
        const std::string text = lower_case(value.text());
        if (text == "true" || text == "yes") return 1;
        if (text == "false" || text == "no") return 0;
        if (const auto number = parse_number(text)) return *number;
    }
    value.fail_expecting(quote(key), "a number");
}

std::vector<double> numbers_of(const json::Value& object, std::string_view key) {
    const json::Value* value = member(object, key);
    if (value == nullptr) return {};
    if (!value->is_array()) return {number_from(*value, key)};
    std::vector<double> numbers;
    for (const json::Value& item : value->items()) numbers.push_back(number_from(item, key));
    return numbers;
}

bool flag_of(const json::Value& object, std::string_view key) {
    const json::Value* value = member(object, key);
    return value != nullptr && number_from(*value, key) != 0;
}

/// Reads a list of objects. Named entries may also be a list of names, or an object keyed by name.
json::Array entries_of(const json::Value& object, std::string_view key, std::size_t max) {
    const json::Value* list = member(object, key);
    if (list == nullptr) return {};
    if (!list->is_array() && !list->is_object()) list->fail_expecting(quote(key), "a list");

    json::Array entries = list->is_array() ? list->items() : json::Array{};
    if (list->is_object()) {
        for (const json::Member& each : list->members()) {
            entries.push_back(each.value);
            if (each.value.is_object())
                entries.back().set("NAME", located(each.key, each.location));
        }
    }
    if (entries.size() > max) {
        list->location.fail(fmt::format("{} has more than the limit of {}", quote(key), max));
    }
    for (json::Value& entry : entries) {
        if (entry.is_text() && key == "PERSISTENT_BUFFERS") {
            entry = located(json::Object{{"NAME", entry}}, entry.location);
        }
        if (!entry.is_object()) entry.fail_expecting("each of " + quote(key), "an object");
    }
    return entries;
}

std::string name_of(const json::Value& entry, std::string_view key = "NAME") {
    std::string name(trim(text_of(entry, key)));
    if (!param::is_identifier(name)) {
        entry.location.fail(
            fmt::format("{} must be a name that GLSL allows, not {}", quote(key), quote(name)));
    }
    return name;
}

std::string help_of(const json::Value& entry) {
    const json::Value* label = member(entry, "LABEL");
    const json::Value* description = member(entry, "DESCRIPTION");
    std::vector<std::string> parts;
    for (const json::Value* part : {label, description}) {
        if (part != nullptr && part->is_text() && !part->text().empty()) {
            parts.push_back(part->text());
        }
    }
    return join(parts, ": ");
}

/// A "long" is a menu of "VALUES", or has a range.
void read_menu(const json::Value& entry, Declared& declared) {
    const std::vector<double> values = numbers_of(entry, "VALUES");
    if (values.empty()) return;
    declared.min = std::ranges::min(values);
    declared.max = std::ranges::max(values);
    if (std::ranges::count(values, 0.0) == 0) declared.initial = {{values.front()}};

    const json::Value* labels = member(entry, "LABELS");
    if (labels == nullptr || !labels->is_array()) return;
    std::vector<std::string> choices;
    for (std::size_t i = 0; i < std::min(values.size(), labels->items().size()); ++i) {
        const json::Value& label = labels->items()[i];
        if (label.is_text()) choices.push_back(fmt::format("{} {}", values[i], label.text()));
    }
    if (!declared.help.empty() && !choices.empty()) declared.help += ": ";
    declared.help += join(choices, ", ");
}

/// Without a "DEFAULT", a float is the middle of its range and a bool is true, as in ISF's
/// reference library.
Input read_input(const json::Value& entry, const std::string& type) {
    Input input{.declared = {.name = name_of(entry), .help = help_of(entry)},
                .location = entry.location};
    Declared& declared = input.declared;
    if (const auto min = numbers_of(entry, "MIN"); !min.empty()) {
        declared.min = std::ranges::min(min);
    }
    if (const auto max = numbers_of(entry, "MAX"); !max.empty()) {
        declared.max = std::ranges::max(max);
    }

    if (type == "float") {
        input.type = "float";
        declared.initial = {{(declared.min.value_or(0) + declared.max.value_or(1)) / 2}};
    } else if (type == "long" || type == "int") {
        input.type = "int";
        declared.scalar = Scalar::Int;
        read_menu(entry, declared);
    } else if (type == "bool") {
        input.type = "bool";
        declared.scalar = Scalar::Bool;
        declared.initial = {{1}};
    } else if (type == "event") {
        // An event is exposed as a number, since flags cannot be animated.
        input.type = "bool";
        declared = {.name = declared.name,
                    .help = R"(An event: 1 while it happens, as in "frame == 30".)",
                    .scalar = Scalar::Int,
                    .min = 0,
                    .max = 1};
        return input;
    } else if (type == "point2d") {
        input.type = "vec2";
        declared.components = 2;
    } else if (type == "color") {
        input.type = "vec4";
        declared.components = 4;
        declared.is_color = true;
        declared.min = 0;
        declared.max = 1;
    } else {
        entry.location.fail(fmt::format(
            "there is no input type {}{}", quote(type),
            suggest(type, {"float", "long", "bool", "event", "point2D", "color", "image"})));
    }

    if (const std::vector<double> given = numbers_of(entry, "DEFAULT"); !given.empty()) {
        declared.initial = {{0, 0, 0, 1}};
        std::copy_n(given.begin(), std::min<std::size_t>(given.size(), 4),
                    declared.initial.front().begin());
    }
    return input;
}

Picture read_picture(const json::Value& entry, Picture::Kind kind) {
    return {kind,
            {.name = name_of(entry), .help = help_of(entry), .sampling = {.is_linear = true}},
            entry.location};
}

Picture read_import(const json::Value& entry, const SourceFile& file) {
    if (text_of(entry, "TYPE") == "cube") return read_picture(entry, Picture::Kind::Cube);
    std::string path = text_of(entry, "PATH");
    if (path.empty()) entry.location.fail(R"(an imported image needs a "PATH")");
    std::ranges::replace(path, '\\', '/');

    Picture picture = read_picture(entry, Picture::Kind::Image);
    const std::filesystem::path folder = file.path.parent_path();
    picture.sampler.file = Files::find(folder, path).value_or(folder / path);
    return picture;
}

std::optional<Side> side_of(const json::Value& entry, std::string_view key) {
    const json::Value* value = member(entry, key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_text())
        return Side{fmt::format("{}", number_from(*value, key)), value->location};
    if (value->text().size() > kMaxFormulaLength) {
        value->location.fail(fmt::format("a size has at most {} characters", kMaxFormulaLength));
    }
    return Side{value->text(), value->location};
}

/// Merges `entry`'s buffer settings into `pass`.
void read_buffer(const json::Value& entry, Pass& pass) {
    pass.is_persistent |= flag_of(entry, "PERSISTENT");
    pass.is_float |= flag_of(entry, "FLOAT");
    if (auto width = side_of(entry, "WIDTH")) pass.width = std::move(width);
    if (auto height = side_of(entry, "HEIGHT")) pass.height = std::move(height);
}

std::vector<Pass> read_passes(const json::Value& root) {
    const json::Array entries = entries_of(root, "PASSES", limits::kShaderPasses);
    const json::Array persistent = entries_of(root, "PERSISTENT_BUFFERS", limits::kShaderPasses);
    std::vector<Pass> passes;
    for (const json::Value& entry : entries) {
        Pass& pass = passes.emplace_back(Pass{.location = entry.location});
        if (text_of(entry, "TARGET").empty()) continue;
        pass.target = name_of(entry, "TARGET");
        for (const json::Value& buffer : persistent) {
            if (name_of(buffer) != pass.target) continue;
            pass.is_persistent = true;
            read_buffer(buffer, pass);
        }
        for (const json::Value& other : entries) {
            if (trim(text_of(other, "TARGET")) == pass.target) read_buffer(other, pass);
        }
    }
    if (passes.empty()) passes.push_back({.location = root.location});
    return passes;
}

template <typename Item, typename Name>
const Item* named(const std::vector<Item>& items, std::string_view name, Name name_of_item) {
    const auto found = std::ranges::find(items, name, name_of_item);
    return found != items.end() ? &*found : nullptr;
}

}  // namespace

const Input* Header::input(std::string_view name) const {
    return named(inputs, name, [](const Input& each) { return each.declared.name; });
}

const Picture* Header::picture(std::string_view name) const {
    return named(pictures, name, [](const Picture& each) { return each.sampler.name; });
}

const Pass* Header::writer_of(std::string_view target) const {
    return named(passes, target, &Pass::target);
}

Header read_header(const SourceFile& file) {
    const json::Value root = json_comment_of(file);
    Header header{.description = help_of(root), .passes = read_passes(root)};
    const auto check_is_new = [&](const json::Value& entry) {
        const std::string name = name_of(entry);
        if (header.input(name) || header.picture(name) || header.writer_of(name)) {
            entry.location.fail(fmt::format("the name {} is given twice", quote(name)));
        }
    };
    for (const json::Value& entry : entries_of(root, "INPUTS", kMaxInputs)) {
        check_is_new(entry);
        const std::string type = lower_case(text_of(entry, "TYPE"));
        if (kPictureKinds.contains(type)) {
            header.pictures.push_back(read_picture(entry, kPictureKinds.at(type)));
        } else {
            header.inputs.push_back(read_input(entry, type));
        }
    }
    for (const json::Value& entry : entries_of(root, "IMPORTED", kMaxInputs)) {
        check_is_new(entry);
        header.pictures.push_back(read_import(entry, file));
    }
    return header;
}

}  // namespace retrofx::hosts::isf
