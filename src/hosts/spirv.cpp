#include "hosts/spirv.h"

#include <optional>

#include <fmt/core.h>
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "hosts/complaint.h"

namespace retrofx::hosts {
namespace {

constexpr int kVersionIfUnstated = 330;
constexpr int kClientVersion = 100;

/// The passes after the parser recurse, and ten times this overflows the stack.
constexpr int kDeepest = 2000;

/// Finds where the syntax tree is too deep, and goes no deeper itself.
class DepthGauge : public glslang::TIntermTraverser {
public:
    std::optional<int> too_deep_at;

private:
    bool allows(const TIntermNode* node) {
        if (node->getLoc().line > 0) line_ = node->getLoc().line;
        if (depth > kDeepest && !too_deep_at) too_deep_at = line_;
        return !too_deep_at;
    }

    bool visitBinary(glslang::TVisit, glslang::TIntermBinary* node) override {
        return allows(node);
    }
    bool visitUnary(glslang::TVisit, glslang::TIntermUnary* node) override { return allows(node); }
    bool visitSelection(glslang::TVisit, glslang::TIntermSelection* node) override {
        return allows(node);
    }
    bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
        return allows(node);
    }

    int line_ = 0;
};

void check_depth(const glslang::TIntermediate& tree, const Listing& listing) {
    DepthGauge gauge;
    if (tree.getTreeRoot() != nullptr) tree.getTreeRoot()->traverse(&gauge);
    if (!gauge.too_deep_at) return;
    listing.origin_of(*gauge.too_deep_at)
        .fail(fmt::format("this chains or nests more than the limit of {} operations; split it "
                          "into several statements",
                          kDeepest));
}

/// glslang keeps the address of `text`.
EShMessages set_up(glslang::TShader& shader, const char* const* text, Dialect dialect) {
    shader.setStrings(text, 1);
    if (dialect == Dialect::OpenGl) return EShMsgRelaxedErrors;
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan,
                       kClientVersion);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    return static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
}

/// The text as it is, if the preprocessor fails.
std::string expanded(const char* text, EShLanguage language, Dialect dialect) {
    glslang::TShader shader(language);
    const EShMessages messages = set_up(shader, &text, dialect);
    glslang::TShader::ForbidIncluder includer;
    std::string result;
    const bool is_whole = shader.preprocess(GetDefaultResources(), kVersionIfUnstated, ENoProfile,
                                            false, false, messages, &result, includer);
    return is_whole ? result : text;
}

}  // namespace

Spirv to_spirv(const Listing& listing, ShaderStage stage, Dialect dialect) {
    static const bool is_ready = glslang::InitializeProcess();
    expect(is_ready, "glslang starts");

    const EShLanguage language = stage == ShaderStage::Vertex ? EShLangVertex : EShLangFragment;
    glslang::TShader shader(language);
    const char* text = listing.text().c_str();
    const EShMessages messages = set_up(shader, &text, dialect);
    if (!shader.parse(GetDefaultResources(), kVersionIfUnstated, false, messages)) {
        const std::string log = shader.getInfoLog();
        fail_to_parse(log, listing, expanded(text, language, dialect));
    }
    check_depth(*shader.getIntermediate(), listing);
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) fail_to_link(program.getInfoLog(), listing);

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
