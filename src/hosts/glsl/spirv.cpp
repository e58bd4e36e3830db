#include "hosts/glsl/spirv.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "hosts/glsl/depth.h"
#include "hosts/glsl/diagnostics.h"

namespace retrofx::hosts {
namespace {

constexpr int kVersionIfUnstated = 330;
constexpr int kClientVersion = 100;
constexpr std::size_t kVersionWord = 1;

/// glslang stores the pointer `text`, which must stay valid while `shader` is used.
EShMessages set_up(glslang::TShader& shader, const char* const* text, Dialect dialect) {
    shader.setStrings(text, 1);
    if (dialect != Dialect::Vulkan) return EShMsgRelaxedErrors;
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan,
                       kClientVersion);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    return static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
}

/// Runs the preprocessor. Returns the text unchanged if that fails.
std::string expanded(const char* text, EShLanguage language, Dialect dialect) {
    glslang::TShader shader(language);
    const EShMessages messages = set_up(shader, &text, dialect);
    glslang::TShader::ForbidIncluder includer;
    std::string result;
    const bool has_succeeded =
        shader.preprocess(GetDefaultResources(), kVersionIfUnstated, ENoProfile, false, false,
                          messages, &result, includer);
    return has_succeeded ? result : text;
}

}  // namespace

Spirv to_spirv(const SourceMap& source_map, ShaderStage stage, Dialect dialect) {
    static const bool is_ready = glslang::InitializeProcess();
    expect(is_ready, "glslang starts");

    const EShLanguage language = stage == ShaderStage::Vertex ? EShLangVertex : EShLangFragment;
    glslang::TShader shader(language);
    const char* text = source_map.text().c_str();
    const std::string plain = expanded(text, language, dialect);
    check_depth(plain, source_map);
    const EShMessages messages = set_up(shader, &text, dialect);
    if (!shader.parse(GetDefaultResources(), kVersionIfUnstated, false, messages)) {
        fail_to_parse(shader.getInfoLog(), source_map, plain);
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) fail_to_link(program.getInfoLog(), source_map);

    Spirv spirv;
    glslang::GlslangToSpv(*program.getIntermediate(language), spirv);
    // Set the SPIR-V version last: as a target, it would reject older GLSL and uniforms outside
    // blocks.
    spirv.at(kVersionWord) = glslang::EShTargetSpv_1_0;
    return spirv;
}

}  // namespace retrofx::hosts
