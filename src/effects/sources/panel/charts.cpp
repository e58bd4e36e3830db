// The chart widgets: waveform, bars and grid.

#include <numbers>

#include "effects/sources/panel/widget.h"

namespace retrofx::effects::panel {
namespace {

constexpr std::size_t kMaxBars = 256;
constexpr double kTurn = 2 * std::numbers::pi;

/// A moving trace repeats after this many widths, and moving bars after about this many swings.
constexpr double kWidthsInTrace = 2;
constexpr double kSwingsInCycle = 6;

/// Draws grid lines an integer number of pixels apart, with an intersection at the centre.
void rule(const Figure& widget, double cell, const std::string& pattern, Ink ink) {
    const double unit = widget.unit();
    const double arm = pattern == "lines" ? cell : pattern == "crosses" ? 2.5 * unit : unit / 2;
    const Vec2 centre = widget.painter.crisp(widget.box.centre());
    const double reach = length(widget.box.size) / 2;
    widget.painter.shade(widget.box, ink, [&](Vec2 at) {
        const double x = std::abs(std::remainder(at.x - centre.x, std::round(cell)));
        const double y = std::abs(std::remainder(at.y - centre.y, std::round(cell)));
        const bool is_lit = std::min(x, y) < unit / 2 && std::max(x, y) < arm;
        return Dab{is_lit ? 1.0 : 0.0, length(at - centre) / reach};
    });
}

void draw_grid(const Widget& widget) {
    const bool is_still = widget.ink.channel == Channel::Still;
    rule(widget, widget.count_or("cell", 16 * widget.unit()), widget["pattern"].text(),
         is_still ? still(widget["brightness"].number()) : widget.ink);
}

void draw_waveform(const Figure& widget) {
    const Painter& painter = widget.painter;
    const Box box = widget.box.inset(widget.unit());
    const double unit = widget.unit();
    rule(widget, 12 * unit, "dots", still(0.6));
    painter.line(painter.crisp(box.at({0, 0.5})), painter.crisp(box.at({1, 0.5})), still(0.4));

    const double written = widget["cycles"].number();
    const double cycles =
        widget.phase ? std::ceil(written * kWidthsInTrace) / kWidthsInTrace : written;
    const double noise = widget["noise"].number();
    // A moving trace takes its noise from around a circle, so that it repeats.
    const auto noise_at = [&](Seed seed, double scale, double share) {
        if (!widget.phase) return hills(seed, scale * share);
        const Vec2 at = direction_at(share / kWidthsInTrace) * (scale * kWidthsInTrace / kTurn);
        return hills(seed, at.x, at.y);
    };
    const auto height_at = [&](double share) {
        share += kWidthsInTrace * widget.phase.value_or(0);
        const double swell = 0.6 + 0.4 * std::tanh(2 * noise_at(widget.seed, 2.5, share));
        const double tone = std::sin(kTurn * cycles * share);
        const double rough = std::tanh(2 * noise_at(widget.seed + 1, 5 * cycles, share));
        return std::lerp(tone, swell * (0.6 * tone + 0.4 * rough), std::sqrt(noise));
    };

    if (widget["pattern"].text() == "line") {
        const int steps = std::clamp(static_cast<int>(box.size.x), 1, 4000);
        std::vector<Vec2> points;
        for (int step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            points.push_back(box.at({share, 0.5 - 0.5 * height_at(share)}));
        }
        painter.stroke(points, still(0.35));
        painter.stroke(points, widget.ink);
        return;
    }
    for (int i = 0; (3 * i + 2) * unit <= box.size.x; ++i) {
        const double x = 3 * i * unit;
        const double reach = unit + std::abs(height_at(x / box.size.x)) * (box.size.y / 2 - unit);
        const Box bar{{box.corner.x + x, box.centre().y - reach}, {2 * unit, 2 * reach}};
        painter.fill(bar, still(0.25));
        painter.shade(bar, widget.ink, [&](Vec2 at) {
            return Dab{1, std::abs(at.y - box.centre().y) / reach};
        });
    }
}

/// The share of its peak that a bar reaches. Each bar has two rates of its own.
double swing_of(const Figure& widget, int bar) {
    if (!widget.phase) return 1;
    const auto wave = [&](int key, double mean_rate) {
        const double rate = std::round(mean_rate * (0.5 + widget.random(bar, key)));
        return std::sin(kTurn * (rate * *widget.phase + widget.random(bar, key + 1)));
    };
    return 0.65 + 0.24 * wave(2, kSwingsInCycle) + 0.11 * wave(4, 2.5 * kSwingsInCycle);
}

void draw_bars(const Figure& widget) {
    const double unit = widget.unit();
    const Box& box = widget.box;
    const bool is_upright = widget["direction"].text() == "up";
    const double across = is_upright ? box.size.x : box.size.y;
    const double along = is_upright ? box.size.y : box.size.x;

    const std::vector<param::Setting>& values = widget["values"].items();
    if (values.size() > kMaxBars) {
        widget["values"].fail("a graph has at most " + std::to_string(kMaxBars) + " bars");
    }
    const int count = widget.count_or(
        "count", values.empty() ? across / unit / 14 : static_cast<double>(values.size()));

    // An integer pitch keeps every segment the same size.
    const double pitch = std::max(1.0, std::floor((across + 3 * unit) / count));
    const double thickness = std::max(1.0, pitch - std::min(3 * unit, std::floor(pitch / 3)));
    const double margin = std::floor((across - pitch * (count - 1) - thickness) / 2);
    const int segments = std::max(1, static_cast<int>((along + unit) / (4 * unit)));

    for (int bar = 0; bar < count; ++bar) {
        const double peak =
            swing_of(widget, bar) *
            (bar < std::ssize(values) ? values[bar].number() : 0.3 + 0.7 * widget.random(bar, 0));
        const double eagerness = 0.5 + 1.5 * widget.random(bar, 1);
        for (int segment = 0; segment < segments; ++segment) {
            const Vec2 place{margin + bar * pitch, segment * 4 * unit};
            const Box lamp = is_upright
                                 ? Box{box.at({0, 1}) + Vec2{place.x, -place.y - 3 * unit},
                                       {thickness, 3 * unit}}
                                 : Box{box.corner + Vec2{place.y, place.x}, {3 * unit, thickness}};
            const double height = (segment + 0.5) / segments;
            widget.painter.fill(lamp, still(height < peak ? 0.25 : 0.12));
            if (height >= peak) continue;
            widget.painter.fill(lamp, widget.ink.at(std::pow(height / peak, eagerness)));
        }
    }
}

}  // namespace

WidgetSpec waveform_widget() {
    return {
        .name = "waveform",
        .summary = "A signal on an oscilloscope.",
        .mode = Channel::Pulse,
        .shape = 2.5,
        .params = {param::choice(
                       "pattern", {"line", "bars"},
                       "`line` is traced from the left, and `bars` grow from the centre line."),
                   param::number("cycles", {5, 0.1, 200}, "The number of waves across the widget.")
                       .constant(),
                   param::number("noise", {0.7, 0, 1},
                                 "The amount of irregularity; 0 is a pure sine wave.")
                       .constant(),
                   speed_param("The widths that the trace scrolls")},
        .draw_figure = draw_waveform,
        .period = kWidthsInTrace};
}

WidgetSpec bars_widget() {
    return {
        .name = "bars",
        .summary = "A bar graph of lamps that rise and fall.",
        .mode = Channel::Pulse,
        .shape = 1.5,
        .params =
            {param::integer("count", {.min = 1, .max = kMaxBars},
                            "The number of bars. The default is one per value, or as many as fit.")
                 .constant(),
             param::list("values", param::number("", {}, "").constant(),
                         "Each bar's peak, from 0 to 1. Bars without a value get a random one."),
             param::choice("direction", {"up", "right"}, "The direction in which the bars grow."),
             speed_param("The average number of times that each bar rises and falls")},
        .draw_figure = draw_bars,
        .period = kSwingsInCycle};
}

WidgetSpec grid_widget() {
    return {
        .name = "grid",
        .summary = "Graph paper. In crawl or pulse mode it spreads from its centre.",
        .mode = Channel::Still,
        .params =
            {param::integer("cell", {.min = 2, .max = 10000},
                            "The cell size, in pixels. The default is 16 times `scale`.")
                 .in_pixels()
                 .constant(),
             param::choice("pattern", {"lines", "crosses", "dots"}, "How the grid is marked."),
             param::number("brightness", {0.2, 0, 1}, "The brightness in still mode.").constant()},
        .draw = draw_grid};
}

}  // namespace retrofx::effects::panel
