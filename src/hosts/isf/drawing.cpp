#include "hosts/isf/drawing.h"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/core.h>

#include "base/limits.h"
#include "hosts/glsl/old_glsl.h"
#include "hosts/passes.h"
#include "param/expression.h"

namespace retrofx::hosts::isf {
namespace {

using graph::ImageId;
using graph::Signal;

/// A rounding tolerance, so that 49 * (1 / 49) gives 1 pixel.
constexpr double kSizeSlack = 1e-6;

bool mentions(const std::optional<Side>& side, const std::string& name) {
    return side && std::ranges::count(tokens_of(side->formula, side->location), name, &Token::text);
}

PixelFormat format_of(const Pass& pass) {
    return pass.is_float ? PixelFormat::RgbaFloat : PixelFormat::Rgba8;
}

class Drawing {
public:
    Drawing(const Header& header, const Compiled& program, const HostContext& host)
        : header_(header), program_(program), host_(host) {}

    ImageId add_passes() {
        ImageId drawn{};
        for (std::size_t index = 0; index < header_.passes.size(); ++index) {
            const Pass& pass = header_.passes[index];
            const Size size = size_of(pass);
            drawn = add_program(
                host_, size, format_of(pass),
                program_.bound(
                    [&](const Value& each) {
                        return uniform(authors_name(each.name), index, size);
                    },
                    [&](const std::string& name) { return texture(authors_name(name)); }));
            textures_[pass.target] = {drawn, {.is_linear = true}};
        }
        for (const auto& [target, before] : feedback_) {
            host_.graph.keep_for_next_frame(before, textures_.at(target).image);
        }
        return drawn;
    }

private:
    int length_of(const std::optional<Side>& side, int fallback) const {
        if (!side) return fallback;
        param::Scope scope;
        scope.define("WIDTH", host_.output.width, scope);
        scope.define("HEIGHT", host_.output.height, scope);
        for (const Input& input : header_.inputs) {
            const std::string& name = input.declared.name;
            if (mentions(side, name)) scope.define(name, host_.value(name).number_at(0), scope);
        }
        std::string formula = side->formula;
        std::erase_if(formula,
                      [](unsigned char each) { return each == '$' || std::isspace(each); });
        const param::Animated length = param::compile_expression(formula, side->location, scope);
        if (length.depends() != param::Depends::OnNothing) {
            side->location.fail("a size may depend only on $WIDTH, $HEIGHT and inputs");
        }
        const double pixels = length.at({})[0];
        if (pixels > limits::kPictureSide) {
            side->location.fail(fmt::format("this comes to {:g} pixels, and the limit is {}",
                                            pixels, limits::kPictureSide));
        }
        return static_cast<int>(std::max(pixels + kSizeSlack, 1.0));
    }

    Size size_of(const Pass& pass) const {
        return {length_of(pass.width, host_.output.width),
                length_of(pass.height, host_.output.height)};
    }

    Signal uniform(const std::string& name, std::size_t pass, Size size) const {
        if (header_.input(name) != nullptr) return host_.value(name);
        if (name == "PASSINDEX") return static_cast<double>(pass);
        if (name == "RENDERSIZE") return to_vec2(size);
        if (name == "TIME") return host_.seconds;
        if (name == "FRAMEINDEX") return host_.frame;
        if (name == "DATE") return date_at(host_.seconds);
        if (name != "TIMEDELTA") return {};
        return derive([fps = host_.fps](double frame) { return frame == 0 ? 0 : 1 / fps; },
                      host_.frame);
    }

    graph::Texture texture(const std::string& name) {
        if (!textures_.contains(name)) textures_[name] = before_any_pass(name);
        return textures_[name];
    }

    graph::Texture before_any_pass(const std::string& name) {
        if (const Pass* writer = header_.writer_of(name)) {
            if (!writer->is_persistent) return {solid(host_, {})};
            feedback_[name] = add_feedback(host_, size_of(*writer), format_of(*writer));
            return {feedback_[name], {.is_linear = true}};
        }
        const SamplerBinding given = host_.sampler(name, Resolution::Output);
        return {given.image ? flipped(host_, *given.image) : solid(host_, {}), given.sampling};
    }

    const Header& header_;
    const Compiled& program_;
    const HostContext& host_;
    std::map<std::string, graph::Texture> textures_;  ///< The current texture for each name.
    std::map<std::string, ImageId> feedback_;
};

}  // namespace

bool sizes_a_pass(const Header& header, const std::string& input) {
    return std::ranges::any_of(header.passes, [&](const Pass& pass) {
        return mentions(pass.width, input) || mentions(pass.height, input);
    });
}

ImageId draw(const Header& header, const Compiled& program, const HostContext& host) {
    const ImageId drawn = Drawing(header, program, host).add_passes();
    return finished(host, drawn, Alpha::Straight, Rows::BottomFirst);
}

}  // namespace retrofx::hosts::isf
