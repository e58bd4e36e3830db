#include "graph/assemble.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/strings.h"
#include "graph/glsl.h"
#include "graph/loops.h"

namespace retrofx::graph {
namespace {

/// A packed pass holds four copies of its stages, and a longer one would compile too slowly.
constexpr int kMaxPackedStages = 12;

/// A texture that is enlarged this much changes little within a block of pixels.
constexpr int kMinSmoothEnlargement = 3;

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

/// This relies on the way that SPIRV-Cross formats GLSL.
bool has_loop(const std::string& code) {
    return code.find(" for (") != std::string::npos || code.find(" while (") != std::string::npos;
}

/// Generates the fragment shader of a fused pass. Each stage's functions get a unique prefix, and
/// main() calls the stages in order. Names are numbered within the pass, so identical passes have
/// identical source and share a compiled program.
class Assembler {
public:
    Assembler(const LiveGraph& live, const Fusion& fusion) : live_(live), fusion_(fusion) {}

    Pass assemble(ImageId target) {
        pass_.image = target;
        const Fusion::Domain domain = fusion_.stored().at(target);
        main_ += "    ivec2 pixel0 = ivec2(fragment_px);\n";
        const std::string color =
            color_of(target, open_straight(domain, target_size(), "fragment_px", "block_px"));

        pass_.is_animated = live_[target].is_animated;
        pass_.label = join(labels_, "+");
        // Half of the limit is reserved for stages whose loops are too short to be declared.
        if (iterations_ > kMaxIterations / 2) pass_.long_loops = looping_;
        pass_.can_pack = live_[target].node->format == PixelFormat::Rgba8 && looping_.empty() &&
                         !needs_each_pixel_ && stage_count_ <= kMaxPackedStages;
        pass_.vertex = shader_file("core/cover.vert.glsl");
        pass_.fragment = "#version 330 core\nvec2 fragment_px;\nvec2 block_px;\n";
        if (!pass_.values.empty()) {
            pass_.fragment += fmt::format("uniform vec4 values[{}];\n", pass_.values.size());
        }
        for (std::size_t i = 0; i < pass_.textures.size(); ++i) {
            pass_.fragment += fmt::format("uniform sampler2D texture{};\n", i);
        }
        pass_.fragment += fmt::format("{}{}{}vec4 pass_color() {{\n{}    return {};\n}}\n\n{}",
                                      with_dependencies(includes_), globals_, stages_, main_, color,
                                      shader_file("core/pixel_block.glsl"));
        return std::move(pass_);
    }

private:
    /// A domain and its number N. Its GLSL variables are uvN, blockN, spanN and, unless warped,
    /// pixelN.
    struct Place {
        Fusion::Domain domain;
        int number;
    };

    Size target_size() const { return live_[pass_.image].node->size; }

    /// `centre` and `block` are the centres of the pixel and its block, in the domain's pixels.
    Place open_straight(Fusion::Domain domain, Size size, const std::string& centre,
                        const std::string& block) {
        const int number = places_++;
        globals_ += fmt::format("const vec2 span{0} = 1.0 / {1};\nvec2 uv{0}, block{0};\n", number,
                                literal(size));
        main_ += fmt::format("    uv{0} = {1} * span{0};\n    block{0} = {2} * span{0};\n", number,
                             centre, block);
        return {domain, number};
    }

    /// `warp` is the function that maps positions of the domain `outer`, with `params`. A warp that
    /// is not smooth may have steps within a block, so its pass is not packed.
    Place open_warped(Fusion::Domain domain, Place outer, const std::string& warp,
                      const std::string& params, bool is_smooth) {
        const int number = places_++;
        needs_each_pixel_ |= !is_smooth;
        const auto warped = [&](const char* position) {
            return fmt::format("{}({}{}, {})", warp, position, outer.number, params);
        };
        globals_ += fmt::format("vec2 span{0}, uv{0}, block{0};\n", number);
        main_ += fmt::format(
            "    uv{0} = {1};\n    block{0} = {2};\n    span{0} = span_of(block{0});\n"
            "    uv{0} = clamp(uv{0}, 0.0, 1.0);\n    block{0} = clamp(block{0}, 0.0, 1.0);\n",
            number, warped("uv"), is_smooth ? warped("block") : fmt::format("uv{}", number));
        return {domain, number};
    }

    /// Assigns `value` to a new global in main(), and returns the global's name.
    std::string keep(const std::string& value) {
        std::string name = fmt::format("color{}", colors_++);
        globals_ += fmt::format("vec4 {};\n", name);
        main_ += fmt::format("    {} = {};\n", name, value);
        return name;
    }

    std::ptrdiff_t unit_of(ImageId image) {
        auto found = std::find(pass_.textures.begin(), pass_.textures.end(), image);
        if (found == pass_.textures.end()) found = pass_.textures.insert(found, image);
        return found - pass_.textures.begin();
    }

    /// A constant alpha of 1 lets the compiler remove all the alpha arithmetic.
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
        // The position is not clamped, so that a nested warp has valid derivatives at the edge.
        const Place inner =
            open_straight(domain, size, fmt::format("(wanted{} + 0.5)", number),
                          fmt::format("(block{0} / span{0} - vec2({1}, {2}))", outer.number,
                                      input.offset.x, input.offset.y));
        return keep(fmt::format("pixel{0} == wanted{0} ? {1} : vec4(0.0)", number,
                                color_of(input.image, inner)));
    }

    /// The macros through which a stage reads its inputs, as (signature, body) pairs.
    using Macros = std::vector<std::pair<std::string, std::string>>;

    /// An effect file may use any name that its manual does not reserve.
    bool is_built_in(ImageId image) const { return !live_[image].stage()->shader.empty(); }

    void bind_input(ImageId reader, std::size_t index, Place place, const std::string& prefix,
                    const Snippet& snippet, Macros& macros) {
        const Input& input = live_[reader].inputs[index];
        const std::string size = literal(live_[input.image].node->size);
        macros.emplace_back(input.name + "_size", size);
        if (input.access == Access::Texture) {
            macros.emplace_back(input.name + "_color(at)", filtered_read(input.image, "(at)"));
            macros.emplace_back(
                input.name + "_texel(at)",
                exact_read(input.image, fmt::format("clamp(at, ivec2(0), ivec2({}) - 1)", size)));
            if (is_built_in(reader)) {
                const bool is_smooth =
                    kMinSmoothEnlargement * live_[input.image].node->size.width <=
                    target_size().width;
                macros.emplace_back(input.name + "_uv",
                                    fmt::format("{}{}", is_smooth ? "block" : "uv", place.number));
            }
            return;
        }

        const Fusion::Domain domain = fusion_.domain_of_input(reader, place.domain, index);
        std::string color;
        if (input.access == Access::Warp) {
            const bool is_smooth = is_built_in(reader) && snippet.macros.contains("SMOOTH_WARP");
            const std::string warp = fmt::format("{}{}_position", prefix, input.name);
            color =
                color_of(input.image, open_warped(domain, place, warp, prefix + "p", is_smooth));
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
                values += fmt::format(", {}(values[{}])", type, pass_.values.size());
                pass_.values.push_back(uniform.signal);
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
        if (is_built_in(image)) {
            macros.emplace_back("block_uv", fmt::format("block{}", place.number));
            macros.emplace_back("kAligned", place.number == 0 ? "true" : "false");
        }
        // span_of() allows for packing, and plain derivatives do not.
        for (const char* derivative : {"dFd", "fwidth"}) {
            needs_each_pixel_ |= snippet.code.find(derivative) != std::string::npos;
        }
        for (const std::string& name : snippet.declared) macros.emplace_back(name, prefix + name);
        for (std::size_t i = 0; i < stage.inputs.size(); ++i) {
            bind_input(image, i, place, prefix, snippet, macros);
        }
        write_stage(stage.shader, macros, members, snippet);
        if (labels_.empty() || labels_.back() != node.label) labels_.push_back(node.label);
        count_iterations(stage, node.label);

        std::string color = fmt::format("{0}shade(uv{1}, {0}p)", prefix, place.number);
        if (node.alpha_mode == AlphaMode::Data) return color;
        const bool is_clamped_when_stored =
            image == pass_.image && node.format == PixelFormat::Rgba8;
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
    Pass pass_;
    std::vector<std::string> labels_;
    std::vector<std::string> looping_;
    double iterations_ = 0;
    bool needs_each_pixel_ = false;  ///< A stage would be wrong if its pass were packed.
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

Pass assemble_program(const LiveGraph& live, ImageId target) {
    const LiveGraph::Live& node = live[target];
    const Program& program = *node.program();
    Pass pass{.image = target, .label = node.node->label, .is_animated = node.is_animated};
    for (const Input& input : node.inputs) pass.textures.push_back(input.image);

    std::string macros;
    for (std::size_t i = 0; i < program.values.size(); ++i) {
        const Signal& value = program.values[i];
        macros += fmt::format("#define RETROFX_VALUE_{} {}\n", i,
                              value.is_animated() ? fmt::format("values[{}]", pass.values.size())
                                                  : literal(Type::Vec4, value.at(0)));
        if (value.is_animated()) pass.values.push_back(value);
    }
    macros += fmt::format("#define RETROFX_VALUE_COUNT {}\n", pass.values.size() + 1);  // Never 0.
    if (has_loop(program.vertex) || has_loop(program.fragment)) pass.long_loops = {pass.label};
    pass.vertex = with_macros(program.vertex, macros);
    pass.fragment = with_macros(program.fragment, macros);
    return pass;
}

std::string packed_fragment(const Pass& pass) {
    return with_macros(pass.fragment, "#define PACKED\n");
}

std::string tracing_fragment(const std::string& fragment, std::size_t texture, int cell_px) {
    return with_macros(
        fragment,
        fmt::format("#define TRACED_TEXTURE {}\n#define TRACED_CELL_PX {}.0\n", texture, cell_px));
}

}  // namespace retrofx::graph
