#include "graph/assemble.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/strings.h"
#include "graph/glsl.h"
#include "graph/loops.h"

namespace retrofx::graph {
namespace {

struct TypeInfo {
    const char* name;
    int components;
};

TypeInfo info_of(Type type) {
    constexpr std::array<TypeInfo, 6> kTypes{
        {{"bool", 1}, {"int", 1}, {"float", 1}, {"vec2", 2}, {"vec3", 3}, {"vec4", 4}}};
    return kTypes[static_cast<std::size_t>(type)];
}

std::string literal(Type type, const Vec4& value) {
    std::vector<std::string> numbers(info_of(type).components);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = fmt::format("{:.9g}", static_cast<float>(value[i]));
    }
    return fmt::format("{}({})", info_of(type).name, join(numbers, ", "));
}

std::string literal(Size size) {
    return fmt::format("vec2({}, {})", size.width, size.height);
}

std::string with_macros(std::string code, const std::string& macros) {
    return code.insert(code.find('\n') + 1, macros);  // After the #version.
}

/// For GLSL as SPIRV-Cross writes it.
bool has_loop(const std::string& code) {
    return code.find(" for (") != std::string::npos || code.find(" while (") != std::string::npos;
}

/// Every stage becomes a set of functions under names of its own, and main() calls them one
/// after another, each once. Names are numbered within the pass, so that equal passes have equal
/// text and share a compiled program.
class Assembler {
public:
    Assembler(const LiveGraph& live, const Fusion& fusion) : live_(live), fusion_(fusion) {}

    Pass assemble(ImageId target) {
        step_.image = target;
        const Fusion::Domain domain = fusion_.stored().at(target);
        main_ += "    ivec2 pixel0 = ivec2(gl_FragCoord.xy);\n";
        const std::string color =
            color_of(target, open_straight(domain, live_[target].node->size, "gl_FragCoord.xy"));

        step_.is_animated = live_[target].is_animated;
        step_.label = join(labels_, "+");
        // The other half is for the stages whose loops are too short to declare.
        if (iterations_ > kMaxIterations / 2) step_.long_loops = looping_;
        step_.vertex = shader_file("core/cover.vert.glsl");
        step_.fragment = "#version 330 core\nout vec4 result;\n";
        if (!step_.values.empty()) {
            step_.fragment += fmt::format("uniform vec4 values[{}];\n", step_.values.size());
        }
        for (std::size_t i = 0; i < step_.textures.size(); ++i) {
            step_.fragment += fmt::format("uniform sampler2D texture{};\n", i);
        }
        step_.fragment +=
            fmt::format("{}{}{}void main() {{\n{}    result = footprint_or({});\n}}\n",
                        with_dependencies(includes_), globals_, stages_, main_, color);
        return std::move(step_);
    }

private:
    /// A domain, whose variables are uvN and spanN and, unless it is warped, pixelN.
    struct Place {
        Fusion::Domain domain;
        int number;
    };

    Place open_straight(Fusion::Domain domain, Size size, const std::string& centre) {
        const int number = places_++;
        globals_ += fmt::format("const vec2 span{} = 1.0 / {};\n", number, literal(size));
        main_ += fmt::format("    vec2 uv{0} = {1} * span{0};\n", number, centre);
        return {domain, number};
    }

    Place open_warped(Fusion::Domain domain, const std::string& position) {
        const int number = places_++;
        globals_ += fmt::format("vec2 span{};\n", number);
        main_ += fmt::format(
            "    vec2 uv{0} = {1};\n    span{0} = span_of(uv{0});\n"
            "    uv{0} = clamp(uv{0}, 0.0, 1.0);\n",
            number, position);
        return {domain, number};
    }

    /// A new global that holds `value` from this point of main() on.
    std::string keep(const std::string& value) {
        std::string name = fmt::format("color{}", colors_++);
        globals_ += fmt::format("vec4 {};\n", name);
        main_ += fmt::format("    {} = {};\n", name, value);
        return name;
    }

    std::ptrdiff_t unit_of(ImageId image) {
        auto found = std::find(step_.textures.begin(), step_.textures.end(), image);
        if (found == step_.textures.end()) found = step_.textures.insert(found, image);
        return found - step_.textures.begin();
    }

    /// Telling the compiler that alpha is 1 lets it drop all the work on alpha.
    std::string with_known_alpha(ImageId image, const std::string& color) const {
        const bool is_opaque = live_[image].node->alpha_mode == AlphaMode::Opaque;
        return is_opaque ? fmt::format("vec4({}.rgb, 1.0)", color) : color;
    }

    std::string filtered_read(ImageId image, const std::string& uv) {
        const Node& node = *live_[image].node;
        const std::ptrdiff_t unit = unit_of(image);
        const std::string at =
            fmt::format("footprint_uv({}, {}, {})", unit, literal(node.size), uv);
        if (node.alpha_mode == AlphaMode::Transparent) {
            return fmt::format("read_transparent(texture{}, {}, {})", unit, literal(node.size), at);
        }
        return with_known_alpha(image, fmt::format("texture(texture{}, {})", unit, at));
    }

    std::string exact_read(ImageId image, const std::string& pixel) {
        return with_known_alpha(
            image, fmt::format("texelFetch(texture{0}, footprint_pixel({0}, {1}, {2}), 0)",
                               unit_of(image), literal(live_[image].node->size), pixel));
    }

    std::string color_of(ImageId image, Place place) {
        const std::pair key{image, place.domain};
        if (!known_colors_.contains(key)) {
            known_colors_[key] =
                keep(fusion_.is_computed_in(image, place.domain) ? call_stage(image, place)
                     : fusion_.is_warped(place.domain)
                         ? filtered_read(image, fmt::format("uv{}", place.number))
                         : exact_read(image, fmt::format("pixel{}", place.number)));
        }
        return known_colors_[key];
    }

    std::string placed_color(const Input& input, Place outer, Fusion::Domain domain) {
        const Size size = live_[input.image].node->size;
        const int number = places_;
        main_ += fmt::format(
            "    ivec2 wanted{0} = pixel{1} - ivec2({2}, {3});\n"
            "    ivec2 pixel{0} = clamp(wanted{0}, ivec2(0), ivec2({4}) - 1);\n",
            number, outer.number, input.offset.x, input.offset.y, literal(size));
        // Unclamped, so that a warp inside still has its derivatives along the edge.
        const Place inner = open_straight(domain, size, fmt::format("(wanted{} + 0.5)", number));
        return keep(fmt::format("pixel{0} == wanted{0} ? {1} : vec4(0.0)", number,
                                color_of(input.image, inner)));
    }

    /// The macros through which a stage reads one input, as pairs of head and body.
    using Macros = std::vector<std::pair<std::string, std::string>>;

    void bind_input(ImageId reader, std::size_t index, Place place, const std::string& prefix,
                    Macros& macros) {
        const Input& input = live_[reader].inputs[index];
        const std::string size = literal(live_[input.image].node->size);
        macros.emplace_back(input.name + "_size", size);
        if (input.access == Access::Texture) {
            macros.emplace_back(input.name + "_color(at)", filtered_read(input.image, "(at)"));
            macros.emplace_back(
                input.name + "_texel(at)",
                exact_read(input.image, fmt::format("clamp(at, ivec2(0), ivec2({}) - 1)", size)));
            return;
        }

        const Fusion::Domain domain = fusion_.domain_of_input(reader, place.domain, index);
        std::string color;
        if (input.access == Access::Warp) {
            const std::string position =
                fmt::format("{0}{1}_position(uv{2}, {0}p)", prefix, input.name, place.number);
            color = color_of(input.image, open_warped(domain, position));
        } else if (live_.is_placed(reader, input)) {
            color = placed_color(input, place, domain);
        } else {
            color = color_of(input.image, place);
        }
        macros.emplace_back(input.name + "_color()", color);
    }

    /// Fills in the stage's Params in main(), and returns the struct's members.
    std::string bind_uniforms(const Stage& stage, const Snippet& snippet,
                              const std::string& prefix) {
        std::string members = "    bool never_empty;\n";
        std::string values = "false";
        for (const Uniform& uniform : stage.uniforms) {
            if (!snippet.members.contains(uniform.name)) continue;
            const char* type = info_of(uniform.type).name;
            members += fmt::format("    {} {};\n", type, uniform.name);
            if (uniform.signal.is_animated()) {
                values += fmt::format(", {}(values[{}])", type, step_.values.size());
                step_.values.push_back(uniform.signal);
            } else {
                values += ", " + literal(uniform.type, uniform.signal.at(0));
            }
        }
        main_ += fmt::format("    {0}Params {0}p = {0}Params({1});\n", prefix, values);
        return members;
    }

    void count_iterations(const Stage& stage, const std::string& label) {
        const auto found = std::ranges::find(stage.uniforms, kIterationsName, &Uniform::name);
        if (found == stage.uniforms.end()) return;
        iterations_ += found->signal.at(0)[0];
        looping_.push_back(label);
    }

    std::string call_stage(ImageId image, Place place) {
        const Node& node = *live_[image].node;
        const Stage& stage = *live_[image].stage();
        const Snippet snippet(stage.prelude +
                              std::string(stage.shader.empty() ? "" : shader_file(stage.shader)));
        const std::string prefix = fmt::format("stage{}_", stage_count_++);
        includes_.insert(includes_.end(), snippet.includes.begin(), snippet.includes.end());

        const std::string members = bind_uniforms(stage, snippet, prefix);
        Macros macros{{"Params", prefix + "Params"},
                      {"kSize", literal(node.size)},
                      {"kWarped", fusion_.is_warped(place.domain) ? "true" : "false"},
                      {"pixel_span", fmt::format("span{}", place.number)}};
        for (const std::string& name : snippet.declared) macros.emplace_back(name, prefix + name);
        for (std::size_t i = 0; i < stage.inputs.size(); ++i) {
            bind_input(image, i, place, prefix, macros);
        }
        write_stage(stage.shader, macros, members, snippet);
        if (labels_.empty() || labels_.back() != node.label) labels_.push_back(node.label);
        count_iterations(stage, node.label);

        std::string color = fmt::format("{0}shade(uv{1}, {0}p)", prefix, place.number);
        if (node.alpha_mode == AlphaMode::Data) return color;
        const bool is_clamped_when_stored =
            image == step_.image && node.format == PixelFormat::Rgba8;
        if (stage.stays_in_range || is_clamped_when_stored) return with_known_alpha(image, color);
        return with_known_alpha(image, fmt::format("clamp({}, 0.0, 1.0)", color));
    }

    void write_stage(const std::string& path, const Macros& macros, const std::string& members,
                     const Snippet& snippet) {
        stages_ += fmt::format("\n// {}\n", path);
        for (const auto& [head, body] : macros)
            stages_ += fmt::format("#define {} {}\n", head, body);
        stages_ += fmt::format("struct Params {{\n{}}};\n{}", members, snippet.code);
        for (const auto& [head, body] : macros) {
            stages_ += fmt::format("#undef {}\n", head.substr(0, head.find('(')));
        }
        for (const std::string& name : snippet.macros) stages_ += fmt::format("#undef {}\n", name);
    }

    const LiveGraph& live_;
    const Fusion& fusion_;
    Pass step_;
    std::vector<std::string> labels_;
    std::vector<std::string> looping_;
    double iterations_ = 0;
    std::vector<std::string> includes_{"lib/core.glsl", "core/footprint.glsl"};
    std::string globals_;
    std::string stages_;
    std::string main_;
    std::map<std::pair<ImageId, Fusion::Domain>, std::string> known_colors_;
    int places_ = 0;
    int colors_ = 0;
    int stage_count_ = 0;
};

}  // namespace

Pass assemble(const LiveGraph& live, const Fusion& fusion, ImageId target) {
    return Assembler(live, fusion).assemble(target);
}

Pass assemble_mesh(const LiveGraph& live, ImageId target) {
    const LiveGraph::Live& mesh = live[target];
    Pass step{.image = target,
              .label = mesh.node->label,
              .is_animated = mesh.is_animated,
              .vertex = std::string(shader_file("core/mesh.vert.glsl")),
              .fragment = "#version 330 core\nin vec4 mesh_color, mesh_detail;\nout vec4 result;\n",
              .values = {to_vec2(mesh.node->size)}};
    for (const Input& input : mesh.inputs) {
        step.fragment += fmt::format("uniform sampler2D texture{};\n", step.textures.size());
        step.textures.push_back(input.image);
    }
    Snippet snippet(mesh.mesh()->prelude + std::string(shader_file(mesh.mesh()->shader)));
    snippet.includes.insert(snippet.includes.begin(), "lib/core.glsl");
    step.fragment += with_dependencies(snippet.includes) + snippet.code +
                     "void main() {\n    result = shade(mesh_color, mesh_detail);\n}\n";
    return step;
}

Pass assemble_program(const LiveGraph& live, ImageId target) {
    const LiveGraph::Live& node = live[target];
    const Program& program = *node.program();
    Pass step{.image = target, .label = node.node->label, .is_animated = node.is_animated};
    for (const Input& input : node.inputs) step.textures.push_back(input.image);

    std::string macros;
    for (std::size_t i = 0; i < program.values.size(); ++i) {
        const Signal& value = program.values[i];
        macros += fmt::format("#define RETROFX_VALUE_{} {}\n", i,
                              value.is_animated() ? fmt::format("values[{}]", step.values.size())
                                                  : literal(Type::Vec4, value.at(0)));
        if (value.is_animated()) step.values.push_back(value);
    }
    macros += fmt::format("#define RETROFX_VALUE_COUNT {}\n", step.values.size() + 1);  // Never 0.
    if (has_loop(program.vertex) || has_loop(program.fragment)) step.long_loops = {step.label};
    step.vertex = with_macros(program.vertex, macros);
    step.fragment = with_macros(program.fragment, macros);
    return step;
}

std::string tracing_fragment(const Pass& step, std::size_t texture, int cell_px) {
    return with_macros(
        step.fragment,
        fmt::format("#define TRACED_TEXTURE {}\n#define TRACED_CELL_PX {}.0\n", texture, cell_px));
}

}  // namespace retrofx::graph
