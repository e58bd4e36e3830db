#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "base/strings.h"
#include "effects/chain/chain.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr std::size_t kMaxExtras = 16;
constexpr double kTau = 2 * std::numbers::pi;

/// The settings of `crawl`, `pulse`, `still` or one of `extra`.
struct Layer {
    std::string mode;
    const Setting& own;
    const Setting& of_mode;

    const Setting& operator[](std::string_view key) const {
        return own[key].has_value() ? own[key] : of_mode[key];
    }
};

/// An image, and the layers that read it.
struct Mask {
    Picture picture;
    std::vector<Layer> layers;
};

std::vector<Layer> layers_of(const Builder& builder) {
    const std::vector<Setting>& extras = builder["extra"].items();
    if (extras.size() > kMaxExtras) {
        builder["extra"].fail(fmt::format("a monitor has at most {} extra layers", kMaxExtras));
    }
    std::vector<Layer> layers;
    for (const char* mode : {"crawl", "pulse", "still"}) {
        layers.push_back({mode, builder[mode], builder[mode]});
    }
    for (const Setting& extra : extras) {
        const std::string& mode = extra["mode"].text();
        for (const char* key : {"speed", "phase", "rest"}) {
            if (mode == "still" && extra[key].is_given) {
                extra[key].fail("a still layer has no " + quote(key));
            }
        }
        layers.push_back({mode, extra, builder[mode]});
    }
    return layers;
}

std::vector<Mask> masks_of(const Builder& builder, const Picture& input) {
    Canvas canvas = builder.canvas();
    canvas.size = input.grid;
    canvas.is_data = true;
    std::vector<Mask> masks;
    for (const Layer& layer : layers_of(builder)) {
        Picture picture = input;
        if (layer.own["mask"].has_value()) {
            const Chain chain = Chain::of_source(layer.own["mask"], canvas, builder.scene());
            picture = chain.draw(builder.scene(), builder.clock(), builder.seed(), chain.size());
        }
        const auto same = std::ranges::find_if(masks, [&](const Mask& mask) {
            return mask.picture.image == picture.image && mask.picture.filter == picture.filter;
        });
        (same != masks.end() ? *same : masks.emplace_back(Mask{picture, {}}))
            .layers.push_back(layer);
    }
    return masks;
}

/// The shader variable that holds the layer's mask channel.
std::string channel_of(const Layer& layer) {
    const std::string& channel = layer.own["channel"].text();
    if (channel == "luma") return "brightness";
    if (channel != "auto") return channel;
    return layer.mode == "crawl" ? "red" : layer.mode == "pulse" ? "green" : "blue";
}

/// The mask value at the bright front.
Signal edge_of(const Builder& builder, const Layer& layer) {
    const Signal speed = builder.signal(layer["speed"]);
    const Signal phase = builder.signal(layer["phase"]);
    if (layer.mode == "crawl") {
        return derive(
            [](double cycles, double start) {
                // The epsilon completes a cycle that ends exactly on a frame, despite rounding.
                const double turns = cycles + start + 1e-9;
                return 1 - (turns - std::floor(turns));
            },
            builder.clock().cycles(speed), phase);
    }
    const Signal per_second = derive([](double radians) { return radians / kTau; }, speed);
    return derive(
        [](double cycles, double start) { return 0.5 + 0.5 * std::sin(kTau * (cycles + start)); },
        builder.clock().cycles(per_second), phase);
}

Signal light_of(const Builder& builder, const Layer& layer) {
    return derive(
        [](Vec4 calm, Vec4 alarmed, double alert) {
            Vec4 light{};
            for (std::size_t i = 0; i < 3; ++i) {
                light[i] = std::lerp(calm[i] * calm[3], alarmed[i] * alarmed[3], alert);
            }
            return light;
        },
        builder.signal(layer["color"]), builder.signal(layer["alert_color"]),
        builder.signal("alert"));
}

/// `keeps_excess` preserves values above 1 for the fringe, which moves them to another channel.
ImageId add_light(const Builder& builder, Size size, graph::Stage stage, bool keeps_excess) {
    return builder.graph().add({
        .label = "monitor",
        .size = size,
        .alpha_mode = keeps_excess ? AlphaMode::Data : AlphaMode::Opaque,
        .format = keeps_excess ? PixelFormat::RgbaHalf : PixelFormat::Rgba8,
        .work = std::move(stage),
    });
}

/// Lights the mask at its own resolution, because filtering the timing would light letter edges
/// late. The mask is always stored first: the steep front would magnify the rounding difference of
/// a fused pass.
graph::Stage lighting_of(const Builder& builder, const Mask& mask) {
    graph::Stage stage{.shader = "effects/display/monitor.glsl",
                       .inputs = {{"mask", mask.picture.image, Access::Texture}},
                       .texelwise = true};
    std::vector<std::string> terms;
    for (const Layer& layer : mask.layers) {
        const auto uniform = [&](const char* name, Type type, const Signal& signal) {
            stage.uniforms.push_back({name + std::to_string(terms.size()), type, signal});
            return "p." + stage.uniforms.back().name;
        };
        std::string level = channel_of(layer);
        if (layer.mode != "still") {
            const std::string edge = uniform("edge", Type::Float, edge_of(builder, layer));
            const std::string rest = uniform("rest", Type::Float, builder.signal(layer["rest"]));
            level = fmt::format("band({}, {}, {})", level, edge, rest);
        }
        terms.push_back(level + " * " + uniform("light", Type::Vec3, light_of(builder, layer)));
    }
    stage.prelude = fmt::format("#define LAYERS ({})\n", join(terms, " + "));
    return stage;
}

Picture build_monitor(const Builder& builder, const Picture& input) {
    const std::vector<Mask> masks = masks_of(builder, input);
    const Size first_size = builder.size_of(masks.front().picture);
    const bool sizes_agree = std::ranges::all_of(
        masks, [&](const Mask& mask) { return builder.size_of(mask.picture) == first_size; });
    const Size size = sizes_agree ? first_size : input.output;
    const bool has_ghost = !builder.signal("ghost").is_always(0);

    std::optional<ImageId> sum;
    for (const Mask& mask : masks) {
        const ImageId lit = add_light(builder, builder.size_of(mask.picture),
                                      lighting_of(builder, mask), has_ghost);
        const ImageId shown = resample(builder.graph(), lit, size, mask.picture.filter);
        sum = !sum ? shown
                   : add_light(builder, size,
                               {.shader = "effects/display/monitor_sum.glsl",
                                .inputs = {{"first", *sum}, {"second", shown}}},
                               has_ghost);
    }
    if (!has_ghost) return input.with(sum.value());
    return input.with(
        add_light(builder, size,
                  {.shader = "effects/display/monitor_ghost.glsl",
                   .inputs = {{"input", sum.value(), Access::Texture}},
                   .uniforms = {{"ghost", Type::Float, builder.signal("ghost")},
                                {"offset", Type::Vec2, builder.signal("ghost_offset")}},
                   .texelwise = true},
                  false));
}

param::Table motion_params(std::optional<double> speed, std::string speed_help) {
    const auto if_own = [&](double value) { return speed ? std::optional(value) : std::nullopt; };
    return {
        param::number("speed", {speed, -1000, 1000}, std::move(speed_help)),
        param::number("phase", {if_own(0), -param::kFar, param::kFar},
                      "The starting phase, in cycles."),
        param::number("rest", {if_own(0.5), 0, 1},
                      "The brightness that remains after the bright front has passed; 0 is black."),
    };
}

param::Table light_params() {
    return {
        param::color("color", nullptr, "The layer's colour when `alert` is 0."),
        param::color("alert_color", nullptr, "The layer's colour when `alert` is 1."),
        param::source("mask",
                      "A source that this layer reads instead of the picture. It is stretched to "
                      "the picture's size."),
        param::choice("channel", {"auto", "red", "green", "blue", "alpha", "luma"},
                      "The channel that the layer reads. `auto` is red for crawl, green for pulse "
                      "and blue for still, which also suits a greyscale mask."),
    };
}

/// Sets the default colours, which are given as JSON.
param::Table light_params(std::string_view color, std::string_view alert_color) {
    param::Table table = light_params();
    table[0] = std::move(table[0]).defaults_to(color);
    table[1] = std::move(table[1]).defaults_to(alert_color);
    return table;
}

}  // namespace

EffectSpec monitor_effect() {
    const param::Table extra =
        param::Table{
            param::choice("mode", {"crawl", "pulse", "still"}, "How the layer is animated.")} +
        motion_params(std::nullopt,
                      "Sweeps per second for crawl, or radians per second for pulse.") +
        light_params();
    return {
        .entry =
            {.name = "monitor",
             .summary = "Animates a channel-packed image as an 80s sci-fi display.",
             .details = "The picture is read as data: red is the timing of text and sweeps, green "
                        "is the timing of pulses, and blue is the static background. The highest "
                        "values light first, and 0 never lights. The `panel` source draws such an "
                        "image. The result is opaque.",
             .example = R"({"type": "monitor", "crawl": {"speed": 0.25}, "alert": "progress"})",
             .params =
                 {
                     param::object("crawl",
                                   motion_params(0.5, "Sweeps per second.") +
                                       light_params("[0.2, 0.4, 0.5]", "[1, 0, 0]"),
                                   "The layer whose bright front sweeps from mask value 1 to 0, "
                                   "then restarts."),
                     param::object(
                         "pulse",
                         motion_params(1, "Radians per second: 6.28 is one pulse.") +
                             light_params("[0.3, 0.7, 0.5]", "[1, 0.4, 0]"),
                         "The layer whose bright front oscillates between mask values 1 and 0."),
                     param::object("still", light_params("[0.1, 0.45, 0.6]", "[0.6, 0.05, 0.05]"),
                                   "The static background layer."),
                     param::list("extra", param::object("", extra, ""),
                                 "Additional layers. An omitted speed, phase, rest or colour comes "
                                 "from the layer that `mode` names."),
                     param::number("alert", {0, 0, 1},
                                   "Blends each layer from its `color` to its `alert_color`."),
                     param::number("ghost", {0.2, 0, 1},
                                   "The strength of the colour fringe; 0 turns it off."),
                     param::point("ghost_offset", Vec2{0.001, 0.001},
                                  "The offset right and down at which the fringe is sampled, as a "
                                  "fraction of the picture's size.")
                         .as_share(),
                 }},
        .build = build_monitor,
        .reads_data = true,
    };
}

}  // namespace retrofx::effects
