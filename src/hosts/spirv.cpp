#include "hosts/spirv.h"

#include <charconv>

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "base/strings.h"

namespace retrofx::hosts {
namespace {

constexpr int kVersionIfUnstated = 330;
constexpr int kClientVersion = 100;

/// The log's lines are like "ERROR: 0:7: 'nowhere' : undeclared identifier".
[[noreturn]] void fail_with(std::string_view log, const Listing& listing) {
    const auto skip = [&](std::string_view start) {
        const bool is_there = log.starts_with(start);
        if (is_there) log.remove_prefix(start.size());
        return is_there;
    };
    if (const std::size_t first = log.find("ERROR: "); first != std::string_view::npos) {
        log = log.substr(first, log.find('\n', first) - first);
    }
    int line = 0;
    if (skip("ERROR: ") && skip("0:")) {
        log.remove_prefix(std::from_chars(log.begin(), log.end(), line).ptr - log.begin());
        skip(": ");
        skip("'' : ");
    }
    listing.origin_of(line).fail(trim(log));
}

}  // namespace

Spirv to_spirv(const Listing& listing, ShaderStage stage, Dialect dialect) {
    static const bool is_ready = glslang::InitializeProcess();
    expect(is_ready, "glslang starts");

    const EShLanguage language = stage == ShaderStage::Vertex ? EShLangVertex : EShLangFragment;
    glslang::TShader shader(language);
    const char* text = listing.text().c_str();
    shader.setStrings(&text, 1);
    int rules = EShMsgRelaxedErrors;
    if (dialect == Dialect::Vulkan) {
        shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan,
                           kClientVersion);
        shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
        shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
        rules = EShMsgSpvRules | EShMsgVulkanRules;
    }
    const auto messages = static_cast<EShMessages>(rules);
    if (!shader.parse(GetDefaultResources(), kVersionIfUnstated, false, messages)) {
        fail_with(shader.getInfoLog(), listing);
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) fail_with(program.getInfoLog(), listing);

    // Named only now, as SPIR-V's own rules would refuse older GLSL and uniforms outside blocks.
    glslang::TIntermediate& tree = *program.getIntermediate(language);
    glslang::SpvVersion target = tree.getSpv();
    target.spv = glslang::EShTargetSpv_1_0;
    tree.setSpv(target);

    Spirv spirv;
    glslang::GlslangToSpv(tree, spirv);
    return spirv;
}

}  // namespace retrofx::hosts
