#include "hosts/slang/names.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace retrofx::hosts::slang {
namespace {

using Kind = ImageName::Kind;

constexpr std::size_t kMaxHistory = 64;

const std::map<std::string, Meaning> kBuiltins{
    {"MVP", Builtin::Mvp},
    {std::string(kYSign), Builtin::YSign},
    {"FinalViewportSize", Builtin::ViewportSize},
    {"FrameCount", Builtin::FrameCount},
    {"FrameTimeDelta", Builtin::FrameTimeDelta},
    {"OriginalFPS", Builtin::Fps},
    {"OriginalAspect", Builtin::Aspect},
    {"OriginalAspectRotated", Builtin::Aspect},
    // Time runs forwards, each frame is drawn once, and the display is upright, still and not HDR.
    {"FrameDirection", 1.0},
    {"TotalSubFrames", 1.0},
    {"CurrentSubFrame", 1.0},
    {"Rotation", 0.0},
    {"Gyroscope", 0.0},
    {"Accelerometer", 0.0},
    {"AccelerometerRest", 0.0},
    {"HDRMode", 0.0},
    {"HDR10", 0.0},
    {"InverseTonemap", 0.0},
    {"ExpandGamut", 0.0},
    {"SubpixelLayout", 0.0},
    {"Scanlines", 0.0},
    {"BrightnessNits", 200.0},
    {"EnableHDR", 0.0},
    {"PaperWhiteNits", 200.0},
    {"MaxNits", 1000.0},
};

/// The table of all valid names for a pass's samplers and uniforms.
class Names {
public:
    explicit Names(const Chain& chain) {
        add("Original", "", {Kind::Original});
        for (std::size_t i = 0; i <= kMaxHistory; ++i) {
            add_numbered("OriginalHistory", {Kind::Original, i});
        }
        for (std::size_t i = 0; i < chain.passes.size(); ++i) {
            const Pass& pass = chain.passes[i];
            add_numbered("PassOutput", {Kind::Output, i});
            add_numbered("PassFeedback", {Kind::Feedback, i});
            if (!pass.name().empty()) {
                add(pass.name(), "", {Kind::Output, i});
                add(pass.name() + "Feedback", "", {Kind::Feedback, i});
            }
        }
        for (std::size_t i = 0; i < chain.textures.size(); ++i) {
            add_numbered("User", {Kind::LookUp, i});
            add(chain.textures[i].name, "", {Kind::LookUp, i});
        }
        for (const Pass& pass : chain.passes) {
            for (const Parameter& each : pass.program->source.parameters) {
                uniforms_.try_emplace(each.name, UsersValue{});
            }
        }
    }

    void resolve(Pass& pass, std::size_t index) {
        const ImageName source =
            index == 0 ? ImageName{Kind::Original} : ImageName{Kind::Output, index - 1};
        images_["Source"] = source;
        uniforms_["SourceSize"] = SizeOf{source};
        uniforms_["OutputSize"] = SizeOf{{Kind::Output, index}};

        const Source& code = pass.program->source;
        for (const std::string& name : pass.program->compiled.samplers) {
            const ImageName image = look_up(images_, "texture", name, code);
            if (image.kind == Kind::Output && image.index >= index) {
                code.first_mention(name).fail(fmt::format(
                    "pass {} reads {} before it is drawn; PassFeedback{} has it from the frame "
                    "before",
                    index, quote(name), image.index));
            }
            pass.samplers[name] = image;
        }
        for (const Value& value : pass.program->compiled.values) {
            // Older shaders have parameters whose names have since become RetroArch built-ins.
            const bool is_own =
                std::ranges::count(code.parameters, value.name, &Parameter::name) > 0;
            pass.uniforms[value.name] =
                is_own ? UsersValue{} : look_up(uniforms_, "uniform", value.name, code);
        }
    }

private:
    void add(const std::string& stem, const std::string& number, ImageName image) {
        const auto [entry, is_new] = images_.try_emplace(stem + number, image);
        uniforms_.try_emplace(stem + "Size" + number, SizeOf{image});
        if (!is_new && entry->second != image) {
            ambiguous_.insert(stem + number);
            ambiguous_.insert(stem + "Size" + number);
        }
    }

    void add_numbered(const std::string& stem, ImageName image) {
        add(stem, std::to_string(image.index), image);
    }

    template <typename Found>
    Found look_up(const std::map<std::string, Found>& known, std::string_view kind,
                  const std::string& name, const Source& code) const {
        if (ambiguous_.contains(name)) {
            code.first_mention(name).fail(quote(name) +
                                          " could mean two of the preset's passes or textures");
        }
        if (const auto found = known.find(name); found != known.end()) return found->second;
        code.first_mention(name).fail(fmt::format(
            "neither RetroArch nor the preset gives a {} called {}", kind, quote(name)));
    }

    std::map<std::string, ImageName> images_;
    std::map<std::string, Meaning> uniforms_ = kBuiltins;
    std::set<std::string> ambiguous_;
};

}  // namespace

void resolve_names(Chain& chain) {
    Names names(chain);
    for (std::size_t i = 0; i < chain.passes.size(); ++i) names.resolve(chain.passes[i], i);
    names.resolve(chain.stretch, chain.passes.size());
}

}  // namespace retrofx::hosts::slang
