#include "hosts/effect_file/header.h"

#include <algorithm>

#include <fmt/core.h>

#include "hosts/header_comment.h"
#include "json/parse.h"
#include "param/reader.h"

namespace retrofx::hosts::effect_file {
namespace {

using param::Setting;
using param::Table;

constexpr int kVersion = 1;

/// Members that every shader's Params has.
const std::vector<std::string> kTakenNames{"time", "frame", "seed", "grid", "input"};

param::Spec type_spec(std::string name, Table own) {
    own.push_back(param::text("help", "", ""));
    return param::object(std::move(name), std::move(own), "");
}

Table header_params() {
    const auto bound = [](std::string name, double fallback) {
        return param::number(std::move(name), {fallback, -param::kFar, param::kFar}, "").constant();
    };
    // A default is validated later, against the spec of its parameter.
    const param::Spec initial = param::custom("default", "a value", "{}", "").required();
    const Table ranged{initial, bound("min", -param::kFar), bound("max", param::kFar)};
    const Table types{
        type_spec("number", ranged),
        type_spec("integer", ranged),
        type_spec("point", {initial}),
        type_spec("color", {initial}),
        type_spec("flag", {initial}),
        type_spec(
            "choice",
            {param::custom("default", "a value", "{}", ""),
             param::list("choices", param::text("", nullptr, ""), "").at_least(1).required()}),
        type_spec("image", {param::path("default", "")}),
    };
    param::Spec type = param::tagged("type", types, "");
    return {
        param::integer("version", {1, 1, kVersion}, "").constant(),
        param::text("description", "", ""),
        param::choice("resolution", {"any", "grid", "output"}, ""),
        param::map("params", std::move(type), ""),
    };
}

param::Spec row_of(const Setting& written) {
    const std::string& name = written.name;
    const std::string& help = written["help"].text();
    if (written.type == "point") return param::point(name, std::nullopt, help);
    if (written.type == "color") return param::color(name, nullptr, help);
    if (written.type == "flag") return param::flag(name, false, help);
    if (written.type == "choice") {
        std::vector<std::string> choices;
        for (const Setting& each : written["choices"].items()) choices.push_back(each.text());
        return param::choice(name, std::move(choices), help);
    }
    const param::Range range{.min = written["min"].number(), .max = written["max"].number()};
    if (range.min > range.max) written["min"].fail(R"("min" is above "max")");
    return (written.type == "integer" ? param::integer : param::number)(name, range, help);
}

void check_name(const Setting& written) {
    if (!param::is_identifier(written.name)) {
        written.fail(quote(written.name) +
                     " cannot name a parameter: use letters, digits and _, and no digit first");
    }
    if (std::ranges::count(kTakenNames, written.name) > 0) {
        written.fail(quote(written.name) + " cannot name a parameter, as every effect has one");
    }
}

}  // namespace

Header read_header(const SourceFile& file) {
    const std::optional<std::string> comment = header_comment(file.text);
    if (!comment) return {};
    const json::Value written = json::parse(*comment, *file.start.origin);
    const json::Value* version = written.find("version");
    if (version != nullptr && version->is_number() && version->number() > kVersion) {
        version->location.fail(
            fmt::format("this effect is version {}, and needs a newer retrofx; this one reads {}",
                        version->number(), kVersion));
    }

    param::Reader reader;
    param::Scope no_vars;
    const Setting top = reader.read_object(header_params(), "effect", written, no_vars);
    Header header{.description = top["description"].text()};
    if (top["resolution"].text() == "grid") header.resolution = Resolution::Grid;
    if (top["resolution"].text() == "output") header.resolution = Resolution::Output;

    for (const Setting& each : top["params"].items()) {
        check_name(each);
        const Setting& initial = each["default"];
        if (each.type == "image") {
            header.images.push_back({.name = each.name,
                                     .help = each["help"].text(),
                                     .sampling = {.is_linear = true},
                                     .file = initial.has_value() ? initial.path() : ""});
            continue;
        }
        param::Spec& row = header.values.emplace_back(row_of(each));
        if (initial.has_value()) row.initial = initial.custom();
        reader.read(row, "the default of " + row.name, row.initial, no_vars);
    }
    return header;
}

}  // namespace retrofx::hosts::effect_file
