#include "hosts/godot/node.h"

#include "base/color.h"
#include "base/strings.h"
#include "hosts/godot/screen.h"
#include "hosts/passes.h"

namespace retrofx::hosts::godot {
namespace {

using graph::AlphaMode;
using graph::ImageId;
using graph::Signal;

constexpr double kTimeRollover = 3600;

Vec4 as_linear(Vec4 color) {
    return {to_linear(color[0]), to_linear(color[1]), to_linear(color[2]), color[3]};
}

class Drawing {
public:
    Drawing(const Node& node, const HostContext& host)
        : node_(node), features_(node.features), host_(host) {}

    ImageId draw() {
        const graph::Program program =
            node_.compiled.bound([&](const Value& each) { return value(each); },
                                 [&](const std::string& name) { return texture(name); });
        warn_of_unset();
        const bool is_linear_light = features_.is_spatial && features_.has_backdrop();
        const ImageId quad =
            add_program(host_, host_.output,
                        is_linear_light ? PixelFormat::RgbaHalf : PixelFormat::Rgba8, program);
        if (features_.has_backdrop()) return blended(quad);
        return finished(host_, quad, Alpha::Straight,
                        features_.is_bottom_up() ? Rows::BottomFirst : Rows::TopFirst);
    }

private:
    Signal value(const Value& value) {
        if (node_.values.contains(value.name)) {
            const ValueSlot& slot = node_.values.at(value.name);
            const Signal signal = host_.value(slot.name, value.element);
            const bool is_raw = slot.has_raw_default && !host_.values[slot.name].is_given;
            return slot.is_srgb && !is_raw ? derive(as_linear, signal) : signal;
        }
        if (value.name == "TIME") {
            return derive([](double now) { return std::fmod(now, kTimeRollover); }, host_.seconds);
        }
        if (value.name == "TEXTURE_PIXEL_SIZE") {
            const Size size = node_texture_size();
            return Vec2{1.0 / size.width, 1.0 / size.height};
        }
        if (value.name == "host_top_level") return top_level(host_.output, features_.version);
        if (value.name == "host_grid") return to_vec2(host_.grid);
        expect(value.name == "host_output", "every uniform of the prelude has a value");
        return to_vec2(host_.output);
    }

    /// The picture's size is in grid pixels, even if earlier effects drew it at a higher
    /// resolution.
    Size node_texture_size() const {
        if (!host_.values["TEXTURE"]["source"].has_value()) return host_.grid;
        const ImageId image = *host_.sampler("TEXTURE", Resolution::AsItIs).image;
        return host_.graph[image].size;
    }

    graph::Texture texture(const std::string& name) {
        if (node_.screens.contains(name)) return {screen(), node_.screens.at(name)};
        if (node_.textures.contains(name)) return own_texture(node_.textures.at(name));
        if (name == "host_levels") {
            return {blurred_levels(host_, screen(), features_.version), {.is_linear = true}};
        }
        return {solid(host_, name == "NORMAL_TEXTURE" ? Vec4{0.5, 0.5, 1, 1} : Vec4{1, 1, 1, 1})};
    }

    graph::Texture own_texture(const TextureSlot& slot) {
        auto [image, sampling] = host_.sampler(slot.name, Resolution::AsItIs);
        if (!image && !slot.missing.empty()) throw InputError(slot.missing);
        if (!image && !slot.generated) return {solid(host_, slot.blank)};
        if (!image) {
            image = generated(*slot.generated);
        } else if (slot.follows_picture && !host_.values[slot.name]["filter"].has_value() &&
                   host_.has_picture && *image == host_.picture(Resolution::AsItIs)) {
            sampling.is_linear = host_.is_smooth;
        }
        const param::Setting& written = host_.values[slot.name];
        const bool is_replaced = written["source"].has_value() || written["input"].flag();
        Preparation preparation = is_replaced ? Preparation{} : slot.imported;
        preparation.decodes = slot.is_srgb;
        return {prepared(host_, *image, preparation), sampling};
    }

    ImageId generated(const Generated& texture) const {
        const auto open = [make = texture.make]() -> graph::Feed::Reader {
            return [image = std::make_shared<const Image>(make())](FrameIndex) { return image; };
        };
        return host_.graph.add(
            {host_.label, texture.size, AlphaMode::Data, texture.format, graph::Feed{open}});
    }

    ImageId screen() {
        if (!screen_) {
            screen_ = prepared(host_, host_.picture(Resolution::Output),
                               {.flips = features_.is_bottom_up(),
                                .flattens = true,
                                .decodes = features_.is_spatial});
        }
        return *screen_;
    }

    ImageId blended(ImageId quad) const {
        const graph::Stage stage{
            .shader = "hosts/godot_blend.glsl",
            .inputs = {{"quad", quad, graph::Access::Texture},
                       {"backdrop", host_.picture(Resolution::Output)}},
            .uniforms = {graph::flag("flips", features_.is_bottom_up()),
                         graph::flag("is_light", features_.is_spatial),
                         graph::flag("subtracts", features_.blend == Blend::Subtract),
                         graph::flag("multiplies", features_.blend == Blend::Multiply)},
            .texelwise = true,
        };
        return host_.graph.add(
            {host_.label, host_.output, AlphaMode::Opaque, PixelFormat::Rgba8, stage});
    }

    /// Warns about uniforms with no value. Godot does not, but they commonly cause a blank image.
    void warn_of_unset() const {
        std::vector<std::string> names;
        for (const auto& [glsl, slot] : node_.values) {
            if (slot.is_unset && node_.compiled.reads(glsl) && !host_.values[slot.name].is_given) {
                names.push_back(quote(slot.name));
            }
        }
        if (names.empty()) return;
        host_.warn("with no default, " + join(names, ", ") + (names.size() > 1 ? " are" : " is") +
                   R"( zero; give values in "params", with --set or in a "material")");
    }

    const Node& node_;
    const Features& features_;
    const HostContext& host_;
    std::optional<ImageId> screen_;
};

}  // namespace

ImageId draw(const Node& node, const HostContext& host) {
    return Drawing(node, host).draw();
}

}  // namespace retrofx::hosts::godot
