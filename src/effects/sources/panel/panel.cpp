#include <fmt/core.h>

#include "base/budget.h"
#include "effects/effect.h"
#include "effects/sources/panel/layout.h"
#include "effects/sources/panel/lettering.h"
#include "effects/sources/panel/widget.h"

namespace retrofx::effects {
namespace panel {
namespace {

using param::Setting;

constexpr std::size_t kMaxWidgets = 256;
constexpr PixelFormat kFormat = PixelFormat::Rgba16;

constexpr std::string_view kWholeScreen = R"([
    {"type": "text", "title": "SYSTEMS"}, {"type": "globe", "title": "ORBIT"},
    {"type": "scan", "title": "SURFACE", "pattern": "terrain"}, {"type": "radar", "title": "RANGE"},
    {"type": "waveform", "title": "SIGNAL"}, {"type": "bars", "title": "POWER"},
    {"type": "buttons", "title": "RELAYS"}])";

const std::vector<WidgetSpec>& widget_specs() {
    static const std::vector<WidgetSpec> specs{text_widget(),     radar_widget(), scan_widget(),
                                               waveform_widget(), bars_widget(),  buttons_widget(),
                                               grid_widget(),     frame_widget(), globe_widget(),
                                               image_widget(),    banner_widget()};
    return specs;
}

const WidgetSpec& spec_of(const Figure& widget) {
    return *std::ranges::find(widget_specs(), widget.settings.type, &WidgetSpec::name);
}

/// In the order of Channel.
const std::vector<std::string>& mode_names() {
    static const std::vector<std::string> names{"crawl", "pulse", "still"};
    return names;
}

Ink ink_of(const Setting& widget) {
    const auto channel = static_cast<Channel>(
        std::ranges::find(mode_names(), widget["mode"].text()) - mode_names().begin());
    const Setting& during = widget["during"];
    if (channel == Channel::Still) {
        if (during.is_given) during.fail(R"(a still widget has no "during")");
        return still(1);
    }
    // Text finishes early, which leaves time to read it.
    if (!during.is_given) return {channel, 1, widget.type == "text" ? 0.35 : 0};
    if (during.items().size() != 2) during.fail(R"("during" is [start, end])");
    return {channel, 1 - during.items()[0].number(), 1 - during.items()[1].number()};
}

Box written_box(const Setting& rect, Size panel) {
    const std::vector<Setting>& numbers = rect.items();
    if (numbers.size() != 4) rect.fail("a rect is [x, y, width, height]");
    const Box box{{numbers[0].number(), numbers[1].number()},
                  {numbers[2].number(), numbers[3].number()}};
    if (box.shorter_side() < 1) rect.fail("a rect's width and height are at least 1");
    if (box.end().x <= 0 || box.end().y <= 0 || box.corner.x >= panel.width ||
        box.corner.y >= panel.height) {
        rect.fail("this rect lies outside the panel, which is " + to_string(panel));
    }
    return box.snapped();
}

/// Assigns each widget a box. Widgets with no "rect" share the remaining space.
void lay_out(std::vector<Widget>& widgets, Size panel, double unit) {
    const double half_gap = 3 * unit;
    Box area = Box{{}, to_vec2(panel)}.inset(2 * half_gap);
    std::vector<Widget*> tiles;
    std::vector<double> shapes;
    std::vector<Box> taken;
    for (Widget& widget : widgets) {
        const std::optional<double> shape = spec_of(widget).shape;
        if (widget["rect"].is_given) {
            widget.box = written_box(widget["rect"], panel);
            if (shape) taken.push_back(widget.box.inset(-2 * half_gap));
        } else if (shape) {
            tiles.push_back(&widget);
            shapes.push_back(*shape);
        } else {
            widget.box = area;
            if (is_framed(widget)) area = inside_frame(widget);
        }
    }
    for (const Box box : taken) area = beside(area, box);
    const std::vector<Box> boxes = tile(area.inset(-half_gap), shapes);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        tiles[i]->box = boxes[i].inset(half_gap).snapped();
    }
}

/// A widget that is drawn again in each frame, over all the still ones.
struct MovingWidget {
    std::size_t index = 0;
    Box box;
    Ink ink;
    Seed seed = 0;
};

struct Design {
    Setting widgets;
    Setting font;
    Size size;
    int unit;
    Seed seed;
    std::map<std::size_t, Signal> cycles;  ///< For each widget that moves, by its index.
};

struct Painting {
    ImagePtr still;
    std::vector<MovingWidget> moving;
};

/// Draws the widget's frame, if it has one. Returns the box that is left, unless there is no room.
std::optional<Box> framed(const Widget& widget) {
    Box box = widget.box;
    if (widget.settings.type != "frame" && is_framed(widget)) {
        Widget frame = widget;
        frame.ink = still(1);
        draw_frame(frame, 4 * widget.unit());
        box = inside_frame(widget);
    }
    if (box.shorter_side() >= 1) return box;
    widget.lettering.warn(widget.settings, "there is no room for this widget");
    return std::nullopt;
}

Image blank_panel(Size size) {
    Image image = Image::cleared(size, kFormat);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.row<std::uint16_t>(y)[4 * x + 3] = UINT16_MAX;
    }
    return image;
}

Painting paint(const Design& design, Scene& scene) {
    const auto image = std::make_shared<Image>(blank_panel(design.size));
    const Painter painter(*image, design.unit, {{}, to_vec2(design.size)});
    Lettering lettering(design.font, scene);

    std::vector<Widget> widgets;
    std::map<std::string, int> times_seen;
    for (const Setting& each : design.widgets.items()) {
        const Seed seed = hash(hash_text(design.seed, each.type), times_seen[each.type]++,
                               each["seed"].integer());
        widgets.push_back({{each, painter, {}, ink_of(each), seed}, lettering});
    }
    lay_out(widgets, design.size, design.unit);

    Painting painting{image};
    for (std::size_t i = 0; i < widgets.size(); ++i) {
        const std::optional<Box> box = framed(widgets[i]);
        if (!box) continue;
        const Widget inner{
            {widgets[i].settings, painter.clipped(*box), *box, widgets[i].ink, widgets[i].seed},
            lettering};
        if (design.cycles.contains(i)) {
            painting.moving.push_back({i, *box, inner.ink, inner.seed});
        } else if (spec_of(inner).draw != nullptr) {
            spec_of(inner).draw(inner);
        } else {
            spec_of(inner).draw_figure(inner);
        }
    }
    return painting;
}

ImagePtr painted_at(FrameIndex frame, const Design& design, const Painting& painting) {
    if (painting.moving.empty()) return painting.still;
    const auto image = std::make_shared<Image>(design.size, kFormat);
    std::ranges::copy(painting.still->bytes(), image->bytes().begin());
    for (const auto& [index, box, ink, seed] : painting.moving) {
        const double cycles = design.cycles.at(index).number_at(frame);
        const Figure figure{design.widgets.items()[index],
                            Painter(*image, design.unit, box),
                            box,
                            ink,
                            seed,
                            std::max(cycles - std::floor(cycles + 1e-9), 0.0)};
        spec_of(figure).draw_figure(figure);
    }
    return image;
}

ImageId draw(const Builder& builder, Size size) {
    const std::vector<Setting>& widgets = builder["widgets"].items();
    if (widgets.size() > kMaxWidgets) {
        builder["widgets"].fail(fmt::format("a panel has at most {} widgets", kMaxWidgets));
    }
    const int unit = builder["scale"].has_value()
                         ? builder["scale"].integer()
                         : std::max(1, std::min(size.width / 560, size.height / 330));
    Design design{builder["widgets"], builder["font"], size, unit, builder.seed()};
    for (std::size_t i = 0; i < widgets.size(); ++i) {
        const Setting* speed = widgets[i].find("speed");
        if (speed == nullptr || builder.signal(*speed).is_always(0)) continue;
        const double period =
            std::ranges::find(widget_specs(), widgets[i].type, &WidgetSpec::name)->period;
        design.cycles[i] = builder.clock().cycles(
            derive([period](double rate) { return rate / period; }, builder.signal(*speed)));
    }

    Budget::spend(Cost::HeldBytes, size.area() * bytes_per_pixel(kFormat));
    const auto painting = std::make_shared<Painting>();
    builder.scene().paintings.emplace_back([painting, design](Scene& scene) {
        *painting = paint(design, scene);
        // A moving widget's mistakes are found here, and not during the render.
        painted_at(0, design, *painting);
    });
    const graph::Feed::Reader read = [painting, design](FrameIndex frame) {
        return painted_at(frame, design, *painting);
    };
    return builder.graph().add(
        {.label = "panel",
         .size = size,
         .alpha_mode = AlphaMode::Opaque,
         .format = kFormat,
         .work = graph::Feed{.open = [read] { return graph::Feed::Reader(read); },
                             .is_animated = !design.cycles.empty()}});
}

Source open_panel(const Setting&, const Canvas& canvas, Scene&) {
    // Always drawn at the canvas size, because timing values cannot be resampled.
    return Source::on_canvas(
        canvas, [size = canvas.size](const Builder& builder, Size) { return draw(builder, size); });
}

param::Spec widget_spec() {
    param::Table types;
    for (const WidgetSpec& spec : widget_specs()) {
        const std::string& mode = mode_names()[static_cast<std::size_t>(spec.mode)];
        const param::Table common{
            param::list("rect", param::number("", {.min = -20000, .max = 20000}, "").constant(),
                        "The widget's box.")
                .in_pixels(param::Unit::Box),
            param::text("title", nullptr, "A title, shown in a frame around the widget."),
            param::choice("mode", mode_names(),
                          "The `monitor` layer that lights the widget: crawl (red), pulse (green) "
                          "or still (blue).")
                .defaults_to('"' + mode + '"'),
            param::list(
                "during", param::number("", {}, "").constant(),
                "The range of the sweep in which the widget lights: [start, end], from 0 to 1."),
            param::integer("seed", {0, 0, 1e6}, "The widget's random seed.").constant(),
        };
        types.push_back(param::object(spec.name, spec.params + common, spec.summary));
    }
    return param::tagged("widget", std::move(types), "");
}

}  // namespace

param::Spec speed_param(const std::string& unit) {
    return param::number("speed", {0, -100, 100},
                         unit + " per second. At 0, the panel can be saved as one texture.");
}

}  // namespace panel

SourceSpec panel_source() {
    return {
        {.name = "panel",
         .summary = "A packed image for the effect `monitor`, drawn from widgets.",
         .details = "Widgets with no `rect` share the remaining space. Render the panel alone to a "
                    "PNG to get a texture for a game.",
         .example = R"({"type": "panel", "widgets": [{"type": "radar"}, {"type": "bars"}]})",
         .params =
             {
                 param::list(
                     "widgets", panel::widget_spec(),
                     "The widgets, drawn in order. The default is a complete sample screen.")
                     .defaults_to(panel::kWholeScreen),
                 param::integer("scale", {.min = 1, .max = 64},
                                "The line width in pixels, which also scales text and gaps. The "
                                "default is 1, or 2 at 1280x720 and 3 at 1920x1080.")
                     .in_pixels()
                     .constant(),
                 font_spec(),
             }},
        panel::open_panel,
    };
}

}  // namespace retrofx::effects
