#include "hosts/glsl/compile.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <spirv_glsl.hpp>

#include "base/limits.h"
#include "base/strings.h"
#include "graph/plan.h"
#include "hosts/glsl/spirv.h"

namespace retrofx::hosts {
namespace {

using spirv_cross::SPIRType;
using spirv_cross::SPIRVariable;

constexpr std::size_t kMaxSamplers = 32;

template <typename Item>
std::size_t place_in(std::vector<Item>& items, const Item& item) {
    const std::size_t place = std::ranges::find(items, item) - items.begin();
    if (place == items.size()) items.push_back(item);
    return place;
}

/// Cross-compiles one SPIR-V stage to the GLSL that graph::Program expects. Each uniform becomes a
/// global variable, so that the driver can fold those that turn out to be constant.
class Writer : public spirv_cross::CompilerGLSL {
public:
    Writer(Spirv spirv, Compiled& compiled, Dialect dialect)
        : CompilerGLSL(std::move(spirv)),
          compiled_(compiled),
          keeps_initialisers_(dialect != Dialect::OpenGlWithDefaults) {
        options.version = graph::kProgramGlslVersion;
        options.es = false;
        options.force_zero_initialized_variables = true;

        const auto active = get_active_interface_variables();
        for (const spirv_cross::Resource& each : get_shader_resources(active).stage_inputs) {
            varyings_read.insert(each.name);
        }
        for (const spirv_cross::Resource& each : get_shader_resources().stage_outputs) {
            varyings_written.insert(each.name);
        }
        set_enabled_interface_variables(active);
        rename_all();
        move_swizzles_out_of_loop_heads();
        for (const std::uint32_t id : std::set<std::uint32_t>(active.begin(), active.end())) {
            name_if_sampler(get<SPIRVariable>(id));
        }
    }

    std::set<std::string> varyings_read;
    std::set<std::string> varyings_written;

private:
    /// Prefixes every name, since it may be reserved in this GLSL version or clash with one of
    /// ours.
    void rename_all() {
        for (std::uint32_t id = 0; id < get_current_id_bound(); ++id) {
            const std::string name = get_name(id);
            if (name.empty() || name == "gl_PerVertex") continue;
            authors_names_[id] = name;
            set_name(id, "my_" + name);
        }
    }

    /// SPIRV-Cross fails on "for (;; color.rgb += x)" unless it moves the increment into the loop's
    /// body.
    void move_swizzles_out_of_loop_heads() {
        ir.for_each_typed_id<spirv_cross::SPIRBlock>(
            [](std::uint32_t, spirv_cross::SPIRBlock& block) {
                for (const spirv_cross::Instruction& each : block.ops) {
                    if (each.op == spv::OpCompositeExtract) block.complex_continue = true;
                }
            });
    }

    void name_if_sampler(const SPIRVariable& variable) {
        const SPIRType& type = get_variable_data_type(variable);
        if (variable.storage != spv::StorageClassUniformConstant || !type_is_opaque_value(type)) {
            return;
        }
        const std::string& name = authors_names_[variable.self];
        if (type.basetype != SPIRType::SampledImage || type.image.dim != spv::Dim2D ||
            type.image.arrayed || type.image.depth || type.image.ms || !type.array.empty()) {
            throw InputError(fmt::format("{} is {} {}; only single 2D samplers are supported",
                                         quote(name), type.array.empty() ? "a" : "an array of",
                                         type_to_glsl(type)));
        }
        set_name(variable.self, fmt::format("texture{}", place_in(compiled_.samplers, name)));
        unset_decoration(variable.self, spv::DecorationBinding);
    }

    /// Returns a constructor expression that builds any type from vec4 values, advancing `next`.
    std::string constructed(const SPIRType& type, Value& next) {
        std::vector<std::string> parts;
        if (!type.array.empty() || type.columns > 1) {
            parts.resize(type.array.empty() ? type.columns : to_array_size_literal(type));
            for (std::string& part : parts) part = constructed(get_type(type.parent_type), next);
        } else if (type.basetype == SPIRType::Struct) {
            for (const auto member : type.member_types) {
                parts.push_back(constructed(get_type(member), next));
            }
        } else {
            parts.push_back(fmt::format("RETROFX_VALUE_{}", place_in(compiled_.values, next)));
            ++next.element;
        }
        return fmt::format("{}({})", type_to_glsl_constructor(type), join(parts, ", "));
    }

    static bool is_plain(const SPIRType& type) {
        return type.basetype != SPIRType::Struct && type.array.size() <= 1;
    }

    void append_defaults(const spirv_cross::SPIRConstant& constant, Declared& declared) {
        for (const auto item : constant.subconstants) append_defaults(get_constant(item), declared);
        for (std::uint32_t column = 0; constant.subconstants.empty() && column < constant.columns();
             ++column) {
            Vec4& value = declared.initial.emplace_back();
            for (std::uint32_t row = 0; row < constant.vector_size(); ++row) {
                // The shortest decimal that gives the float is the one that the author wrote.
                value[row] = declared.scalar == Scalar::Float
                                 ? parse_number(fmt::format("{}", constant.scalar_f32(column, row)))
                                       .value_or(0)
                                 : constant.scalar_i32(column, row);
            }
        }
    }

    void declare(const SPIRVariable& variable, const SPIRType& type) {
        const std::string& name = authors_names_[variable.self];
        if (std::ranges::count(compiled_.uniforms, name, &Declared::name) > 0) return;
        const bool is_list = !type.array.empty() || type.columns > 1;
        Declared declared{
            .name = name,
            .scalar = type.basetype == SPIRType::Boolean    ? Scalar::Bool
                      : spirv_cross::type_is_integral(type) ? Scalar::Int
                                                            : Scalar::Float,
            .components = static_cast<int>(type.vecsize),
            .count = is_list ? type.columns * (type.array.empty() ? 1 : to_array_size_literal(type))
                             : 0};
        if (variable.initializer != 0U)
            append_defaults(get_constant(variable.initializer), declared);
        compiled_.uniforms.push_back(std::move(declared));
    }

    void emit_global(const SPIRType& type, const std::string& name, Value first) {
        statement(variable_decl(type, name), " = ", constructed(type, first), ";");
    }

    void emit_header() override {
        CompilerGLSL::emit_header();
        statement("uniform vec4 values[RETROFX_VALUE_COUNT];");
    }

    void emit_uniform(const SPIRVariable& variable) override {
        const SPIRType& type = get_variable_data_type(variable);
        if (type_is_opaque_value(type) ||
            (variable.initializer != 0U && (keeps_initialisers_ || !is_plain(type)))) {
            return CompilerGLSL::emit_uniform(variable);
        }
        if (is_plain(type)) declare(variable, type);
        add_resource_name(variable.self);
        emit_global(type, to_name(variable.self), {authors_names_[variable.self]});
    }

    void emit_buffer_block(const SPIRVariable& block) override {
        const SPIRType& type = get_variable_data_type(block);
        blocks_.insert(type.self);
        set_name(block.self, fmt::format("block{}", std::uint32_t{block.self}));
        for (const spirv_cross::BufferRange& member : get_active_buffer_ranges(block.self)) {
            emit_global(get_type(type.member_types[member.index]),
                        to_name(block.self) + to_member_reference(0, type, member.index, false),
                        {get_member_name(type.self, member.index)});
        }
    }

    void emit_push_constant_block(const SPIRVariable& block) override { emit_buffer_block(block); }

    std::string to_member_reference(std::uint32_t base, const SPIRType& type, std::uint32_t index,
                                    bool is_resolved) override {
        if (blocks_.contains(type.self)) return fmt::format("_{}", index);
        return CompilerGLSL::to_member_reference(base, type, index, is_resolved);
    }

    /// Clamps texture coordinates: a uniform left at zero can give a constant NaN, which crashes
    /// llvmpipe.
    std::string to_function_args(const TextureFunctionArguments& given, bool* forwards) override {
        if (given.base.is_fetch) return CompilerGLSL::to_function_args(given, forwards);
        TextureFunctionArguments finite = given;
        finite.coord = ir.increase_bound_by(1);
        set<spirv_cross::SPIRExpression>(
            finite.coord, fmt::format("clamp({}, -1e6, 1e6)", to_expression(given.coord)),
            expression_type_id(given.coord), true);
        std::string arguments = CompilerGLSL::to_function_args(finite, forwards);
        *forwards = *forwards && should_forward(given.coord);
        return arguments;
    }

    Compiled& compiled_;
    bool keeps_initialisers_;
    std::map<std::uint32_t, std::string> authors_names_;
    std::set<std::uint32_t> blocks_;  ///< The type IDs of the uniform blocks.
};

Compiled translated(const SourceMap& vertex, const SourceMap& fragment, Dialect dialect) {
    Spirv fragment_spirv = to_spirv(fragment, ShaderStage::Fragment, dialect);
    Spirv vertex_spirv = to_spirv(vertex, ShaderStage::Vertex, dialect);

    Compiled compiled;
    fragment.origin_of(0).blame([&] {
        try {
            Writer fragment_writer(std::move(fragment_spirv), compiled, dialect);
            Writer vertex_writer(std::move(vertex_spirv), compiled, dialect);
            for (const std::string& name : fragment_writer.varyings_read) {
                if (dialect == Dialect::Vulkan || vertex_writer.varyings_written.contains(name)) {
                    continue;
                }
                throw InputError("no vertex shader sets the varying " + quote(name));
            }
            compiled.fragment = fragment_writer.compile();
            compiled.vertex = vertex_writer.compile();
        } catch (const spirv_cross::CompilerError& error) {
            throw InputError(std::string("this shader cannot be translated for OpenGL: ") +
                             error.what());
        }
        if (compiled.samplers.size() > kMaxSamplers) {
            throw InputError(fmt::format("it reads more than {} textures", kMaxSamplers));
        }
    });
    return compiled;
}

}  // namespace

bool Compiled::reads(std::string_view name) const {
    return std::ranges::count(samplers, name) + std::ranges::count(values, name, &Value::name) > 0;
}

graph::Program Compiled::bound(
    const std::function<graph::Signal(const Value&)>& value,
    const std::function<graph::Texture(const std::string&)>& texture) const {
    graph::Program program{vertex, fragment};
    std::ranges::transform(samplers, std::back_inserter(program.textures), texture);
    std::ranges::transform(values, std::back_inserter(program.values), value);
    return program;
}

Compiled compile(const SourceMap& vertex, const SourceMap& fragment, Dialect dialect) {
    // Results are cached, because batches, sheets and --watch open the same shader repeatedly.
    constexpr std::size_t kMaxKept = std::size_t{2} * limits::kShaderPasses;
    thread_local std::map<std::tuple<std::string, std::string, Dialect>, Compiled> kept;
    const std::tuple key{vertex.text(), fragment.text(), dialect};
    if (const auto found = kept.find(key); found != kept.end()) return found->second;
    if (kept.size() >= kMaxKept) kept.clear();
    return kept.emplace(key, translated(vertex, fragment, dialect)).first->second;
}

}  // namespace retrofx::hosts
