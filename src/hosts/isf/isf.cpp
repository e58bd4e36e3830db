#include "hosts/isf/isf.h"

#include <algorithm>

#include <fmt/core.h>

#include "graph/glsl.h"
#include "hosts/glsl/lenient_glsl.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/isf/drawing.h"

namespace retrofx::hosts::isf {
namespace {

const std::set<std::string> kBuiltIns{"PASSINDEX", "RENDERSIZE", "TIME",
                                      "TIMEDELTA", "DATE",       "FRAMEINDEX"};

/// ISF players declare three more uniforms for each image, and some shaders use them.
constexpr std::string_view kImageDeclaration =
    "uniform {1} {0};\n"
    "#define _{0}_imgSize IMG_SIZE({0})\n"
    "#define _{0}_imgRect vec4(0.0, 0.0, IMG_SIZE({0}))\n"
    "#define _{0}_flip false\n";

SourceMap source_map_of(const Header& header, const SourceFile& file, Varyings varyings) {
    Tokens tokens;
    std::set<std::string> given = kBuiltIns;
    const auto declare = [&](const std::string& name, const std::string& code,
                             const json::Location& location) {
        if (name.empty() || !given.insert(name).second) return;
        std::ranges::move(tokens_of(code, location), std::back_inserter(tokens));
    };
    for (const Input& input : header.inputs) {
        const std::string& name = input.declared.name;
        declare(name, fmt::format("uniform {} {};", input.type, name), input.location);
    }
    for (const auto& [kind, sampler, location] : header.pictures) {
        const char* const type = kind == Picture::Kind::Cube ? "samplerCube" : "sampler2D";
        declare(sampler.name, fmt::format(kImageDeclaration, sampler.name, type), location);
    }
    for (const Pass& pass : header.passes) {
        declare(pass.target, fmt::format(kImageDeclaration, pass.target, "sampler2D"),
                pass.location);
    }

    Tokens code = tokens_of(file.text, file.start);
    drop_uniforms(code, given);
    alias(code, "vv_FragNormCoord", "isf_FragNormCoord");
    alias(code, "vv_vertShaderInit", "isf_vertShaderInit");
    std::ranges::move(code, std::back_inserter(tokens));

    SourceMap source_map = modern_source_map(file.start, varyings);
    source_map.add_generated(graph::shader_file("hosts/isf_before.glsl"));
    source_map.add(modernised(std::move(tokens), varyings));
    return source_map;
}

SourceFile vertex_shader_for(const SourceFile& file) {
    for (const char* extension : {".vs", ".vert"}) {
        const auto path =
            Files::find(file.path.parent_path(), file.path.filename().replace_extension(extension));
        if (path && *path != file.path) return Files::read(*path);
    }
    return {file.path, "void main() { isf_vertShaderInit(); }", file.start};
}

bool is_transition(const Header& header) {
    return header.picture(kStartImage) && header.picture(kEndImage) && header.input("progress");
}

param::Table values_of(const Header& header) {
    param::Table values;
    for (const Input& input : header.inputs) {
        param::Spec spec = spec_of(input.declared);
        if (sizes_a_pass(header, spec.name)) {
            spec.freedom = param::Depends::OnNothing;
        } else if (spec.name == "progress" && input.type == "float" && is_transition(header)) {
            spec.initial = "progress";
        }
        values.push_back(std::move(spec));
    }
    return values;
}

std::vector<Sampler> samplers_of(const Header& header, const Compiled& program) {
    std::vector<std::string> names(program.samplers.size());
    std::ranges::transform(program.samplers, names.begin(), authors_name);
    const std::string_view takes_input = is_transition(header) ? kStartImage : "inputImage";

    std::vector<Sampler> samplers;
    for (const auto& [kind, sampler, location] : header.pictures) {
        if (std::erase(names, sampler.name) == 0) continue;
        if (kind == Picture::Kind::Audio) {
            location.fail(quote(sampler.name) + " is an audio input, and audio is not supported");
        }
        samplers.push_back(sampler);
        samplers.back().takes_input = sampler.name == takes_input && sampler.file.empty();
    }
    for (const std::string& name : names) {
        // This sampler is declared in the code but not in the header.
        if (!header.writer_of(name)) samplers.push_back({name, "", {.is_linear = true}});
    }
    return samplers;
}

std::vector<std::string> warnings_of(const Header& header, const Compiled& program,
                                     const SourceFile& file) {
    std::vector<std::string> warnings;
    for (const Value& value : program.values) {
        const std::string name = authors_name(value.name);
        if (value.element == 0 && !kBuiltIns.contains(name) && !header.input(name)) {
            warnings.push_back(unset_uniform_warning(name, file.line(0)));
        }
    }
    return warnings;
}

std::string format_of(const Header& header) {
    if (is_transition(header)) return "ISF transition";
    return header.picture("inputImage") ? "ISF filter" : "ISF generator";
}

}  // namespace

Shader open(const SourceFile& file) {
    const Header header = read_header(file);
    const Compiled program =
        with_integer_powers(compile(source_map_of(header, vertex_shader_for(file), Varyings::Out),
                                    source_map_of(header, file, Varyings::In), Dialect::OpenGl));
    return {
        .format = format_of(header),
        .description = header.description,
        .values = values_of(header),
        .samplers = samplers_of(header, program),
        .is_transition = is_transition(header),
        .warnings = warnings_of(header, program, file),
        .draw = [header, program](const HostContext& host) { return draw(header, program, host); }};
}

}  // namespace retrofx::hosts::isf
