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

/// With more textures, a second sampler for each could pass the 16 that OpenGL 3.3 guarantees.
constexpr std::size_t kMaxTwiceBound = 8;

/// A long stage continues in functions of this name, which a packed pass can interleave.
constexpr std::string_view kStepPrefix = "then_";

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

enum class WarpKind {
    Any,     ///< It may have steps within a block of pixels, so its pass is not packed.
    Smooth,  ///< It has no steps.
    Gentle,  ///< It also turns and scales by no more than about a tenth.
};

WarpKind warp_kind_of(const Snippet& snippet) {
    if (snippet.macros.contains("GENTLE_WARP")) return WarpKind::Gentle;
    return snippet.macros.contains("SMOOTH_WARP") ? WarpKind::Smooth : WarpKind::Any;
}

/// Generates the fragment shader of a fused pass. Each stage's functions get a unique prefix, and
/// main() calls the stages in order. Names are numbered within the pass, so identical passes have
/// identical source and share a compiled program.
class Assembler {
public:
    Assembler(const LiveGraph& live, const Fusion& fusion) : live_(live), fusion_(fusion) {}

    Pass assemble(ImageId target) {
        pass_.image = target;
        const Place place = open_straight(fusion_.stored().at(target), target_size(), "fragment_px",
                                          "block_px", keep("ivec2", "ivec2(fragment_px)"));
        main_ += fmt::format("    EACH_PIXEL(write_pixel(footprint_or({})));\n",
                             color_of(target, place));

        pass_.is_animated = live_[target].is_animated;
        pass_.label = join(labels_, "+");
        // Half of the limit is reserved for stages whose loops are too short to be declared.
        if (iterations_ > kMaxIterations / 2) pass_.long_loops = looping_;
        pass_.can_pack = live_[target].node->format == PixelFormat::Rgba8 && looping_.empty() &&
                         !needs_each_pixel_ && stage_count_ <= kMaxPackedStages;
        pass_.vertex = shader_file("core/cover.vert.glsl");
        pass_.fragment =
            fmt::format("#version 330 core\n{}{}{}{}void main() {{\n    start_block();\n{}}}\n",
                        with_dependencies(includes_), uniforms(), globals_, stages_, main_);
        return std::move(pass_);
    }

private:
    /// A domain, and the GLSL expressions for where in it the pass draws.
    struct Place {
        Fusion::Domain domain;
        std::string uv;
        std::string block;  ///< The centre of the block of pixels, in the same units.
        std::string span;
        std::string pixel;  ///< Empty if the domain is warped.
        bool is_aligned = false;
        /// About how many of the pass's pixels the domain covers, or 0 unless it is known to be
        /// upright.
        Size extent;
    };

    Size target_size() const { return live_[pass_.image].node->size; }

    std::string uniforms() const {
        std::string code;
        if (!pass_.values.empty()) {
            code += fmt::format("uniform vec4 values[{}];\n", pass_.values.size());
        }
        for (std::size_t i = 0; i < pass_.textures.size(); ++i) {
            const Node& node = *live_[pass_.textures[i]].node;
            code += fmt::format(
                "uniform sampler2D texture{0}, nearest{0};\n"
                "const TextureInfo texture_info{0} = TextureInfo({0}, {1}, {2}, {3}, {4});\n",
                i, literal(node.size), node.alpha_mode == AlphaMode::Opaque,
                node.alpha_mode == AlphaMode::Transparent, pass_.textures.size() <= kMaxTwiceBound);
        }
        return code;
    }

    /// Makes main() assign `value` to a new global for each pixel, and returns that global.
    std::string keep(const char* type, const std::string& value) {
        const std::string name = fmt::format("of_pixel{}", variables_++);
        globals_ += fmt::format("{} {}[kPixelsInBlock];\n", type, name);
        main_ += fmt::format("    EACH_PIXEL({}[block_index] = {});\n", name, value);
        return name + "[block_index]";
    }

    /// As keep(), for a position that all the pixels of a block share.
    std::string share(const std::string& value) {
        std::string name = fmt::format("of_block{}", variables_++);
        globals_ += fmt::format("vec2 {};\n", name);
        main_ += fmt::format("    {} = {};\n", name, value);
        return name;
    }

    /// `centre` and `block` are the centres of the pixel and its block, in the domain's pixels.
    Place open_straight(Fusion::Domain domain, Size size, const std::string& centre,
                        const std::string& block, const std::string& pixel) {
        const std::string span = fmt::format("(1.0 / {})", literal(size));
        return {.domain = domain,
                .uv = keep("vec2", fmt::format("{} * {}", centre, span)),
                .block = share(fmt::format("{} * {}", block, span)),
                .span = span,
                .pixel = pixel,
                .is_aligned = domain == fusion_.stored().at(pass_.image),
                .extent = size};
    }

    /// `warp` is the function that maps positions of the domain `outer`, with `params`.
    Place open_warped(Fusion::Domain domain, const Place& outer, const std::string& warp,
                      const std::string& params, WarpKind kind) {
        needs_each_pixel_ |= kind == WarpKind::Any;
        const auto warped = [&](const std::string& position) {
            return fmt::format("{}({}, {})", warp, position, params);
        };
        // The errors of nested gentle warps would add up.
        const bool is_upright = kind == WarpKind::Gentle && !fusion_.is_warped(outer.domain);
        std::string block = kind == WarpKind::Any ? "" : share(warped(outer.block));
        const std::string uv =
            keep("vec2", is_upright ? fmt::format("beside({})", block) : warped(outer.uv));
        if (block.empty()) block = uv;
        return {.domain = domain,
                .uv = fmt::format("clamp({}, 0.0, 1.0)", uv),
                .block = fmt::format("clamp({}, 0.0, 1.0)", block),
                .span = share(fmt::format("span_of({})", block)),
                .extent = is_upright ? outer.extent : Size{}};
    }

    /// A call of one of core/texture.glsl's functions.
    std::string read(const char* function, ImageId image, const std::string& arguments) {
        auto found = std::find(pass_.textures.begin(), pass_.textures.end(), image);
        if (found == pass_.textures.end()) found = pass_.textures.insert(found, image);
        return fmt::format("{0}(texture{1}, nearest{1}, texture_info{1}, {2})", function,
                           found - pass_.textures.begin(), arguments);
    }

    /// The distance between neighbouring pixels in an image's texels, or 0 if it is unknown.
    std::string span_in(ImageId image, const Place& place) const {
        if (place.extent == Size{}) return "vec2(0.0)";
        return fmt::format("({} / {})", literal(live_[image].node->size), literal(place.extent));
    }

    std::string color_of(ImageId image, const Place& place) {
        const std::pair key{image, place.domain};
        if (known_colors_.contains(key)) return known_colors_[key];
        std::string color;
        if (fusion_.is_computed_in(image, place.domain)) {
            color = call_stage(image, place);
        } else if (fusion_.is_warped(place.domain)) {
            color = read(
                "read_for_block", image,
                fmt::format("{}, {}, {}, vec2(1.0)", place.uv, place.block, span_in(image, place)));
        } else {
            color = read("read_texel", image, place.pixel);
        }
        return known_colors_[key] = keep("vec4", color);
    }

    std::string placed_color(const Input& input, const Place& outer, Fusion::Domain domain) {
        const Size size = live_[input.image].node->size;
        const std::string offset = fmt::format("({}, {})", input.offset.x, input.offset.y);
        const std::string wanted = keep("ivec2", fmt::format("{} - ivec2{}", outer.pixel, offset));
        const std::string pixel =
            keep("ivec2", fmt::format("clamp({}, ivec2(0), ivec2({}) - 1)", wanted, literal(size)));
        // The position is not clamped, so that a nested warp has valid derivatives at the edge.
        const Place inner = open_straight(
            domain, size, fmt::format("({} + 0.5)", wanted),
            fmt::format("({} / {} - vec2{})", outer.block, outer.span, offset), pixel);
        return keep("vec4", fmt::format("{} == {} ? {} : vec4(0.0)", pixel, wanted,
                                        color_of(input.image, inner)));
    }

    /// The macros through which a stage reads its inputs, as (signature, body) pairs.
    using Macros = std::vector<std::pair<std::string, std::string>>;

    /// An effect file may use any name that its manual does not reserve.
    bool is_built_in(ImageId image) const { return !live_[image].stage()->shader.empty(); }

    void bind_input(ImageId reader, std::size_t index, const Place& place,
                    const std::string& prefix, const Snippet& snippet, Macros& macros) {
        const Input& input = live_[reader].inputs[index];
        const std::string size = literal(live_[input.image].node->size);
        macros.emplace_back(input.name + "_size", size);
        if (input.access == Access::Texture) {
            macros.emplace_back(input.name + "_color(at)",
                                read("read_bilinear", input.image, "at"));
            macros.emplace_back(input.name + "_texel(at)", read("read_texel", input.image, "at"));
            if (is_built_in(reader)) {
                const bool is_smooth =
                    kMinSmoothEnlargement * live_[input.image].node->size.width <=
                    target_size().width;
                macros.emplace_back(input.name + "_uv", is_smooth ? place.block : place.uv);
                macros.emplace_back(input.name + "_span", span_in(input.image, place));
                macros.emplace_back(input.name + "_near(at, centre, span, ramp)",
                                    read("read_for_block", input.image, "at, centre, span, ramp"));
            }
            return;
        }

        const Fusion::Domain domain = fusion_.domain_of_input(reader, place.domain, index);
        std::string color;
        if (input.access == Access::Warp) {
            const WarpKind kind = is_built_in(reader) ? warp_kind_of(snippet) : WarpKind::Any;
            const std::string warp = fmt::format("{}{}_position", prefix, input.name);
            color = color_of(input.image, open_warped(domain, place, warp, prefix + "p", kind));
        } else if (live_.is_placed(reader, input)) {
            color = placed_color(input, place, domain);
        } else {
            color = color_of(input.image, place);
        }
        // A stage that stays in range may still round past it, and an effect file relies on 0..1.
        if (!is_built_in(reader) && live_[input.image].node->alpha_mode != AlphaMode::Data) {
            color = fmt::format("clamp({}, 0.0, 1.0)", color);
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

    std::string call_stage(ImageId image, const Place& place) {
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
                      {"pixel_span", place.span}};
        if (is_built_in(image)) {
            macros.emplace_back("block_uv", place.block);
            macros.emplace_back("kAligned", place.is_aligned ? "true" : "false");
        }
        needs_each_pixel_ |= snippet.has_variables;  // A block's pixels would share them.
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

        std::string color = fmt::format("{0}shade({1}, {0}p)", prefix, place.uv);
        for (const std::string& name : snippet.declared) {
            if (!is_built_in(image) || !name.starts_with(kStepPrefix)) continue;
            color =
                fmt::format("{0}{1}({2}, {3}, {0}p)", prefix, name, keep("vec4", color), place.uv);
        }
        if (node.alpha_mode == AlphaMode::Data) return color;
        const bool is_clamped_when_stored =
            image == pass_.image && node.format == PixelFormat::Rgba8;
        if (!stage.stays_in_range && !is_clamped_when_stored) {
            color = fmt::format("clamp({}, 0.0, 1.0)", color);
        }
        // A constant alpha of 1 lets the compiler remove all the alpha arithmetic.
        return node.alpha_mode == AlphaMode::Opaque ? fmt::format("vec4({}.rgb, 1.0)", color)
                                                    : color;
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
    std::vector<std::string> includes_{"core/pixel_block.glsl", "lib/core.glsl",
                                       "core/texture.glsl"};
    std::string globals_;
    std::string stages_;
    std::string main_;
    std::map<std::pair<ImageId, Fusion::Domain>, std::string> known_colors_;
    int variables_ = 0;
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
