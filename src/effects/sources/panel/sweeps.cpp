// The swept widgets: radar, scan and globe.

#include <numbers>

#include "effects/sources/panel/widget.h"

namespace retrofx::effects::panel {
namespace {

constexpr double kPi = std::numbers::pi;

/// Whether a coordinate is on one of a set of lines, each a unit wide and `pitch` units apart.
bool is_on_line(double place, double unit, int pitch) {
    return static_cast<int>(std::abs(place) / unit) % pitch == 0;
}

/// `place` is in pixels, along the lines and across them.
bool is_in_pattern(const std::string& pattern, Vec2 place, double unit) {
    if (pattern == "solid") return true;
    return is_on_line(place.y, unit, 3) && (pattern == "lines" || is_on_line(place.x, unit, 3));
}

/// Draws a ring with tick marks, like a compass. Returns the free radius inside it.
double draw_bezel(const Figure& widget, Vec2 centre) {
    const double radius = widget.box.shorter_side() / 2 - widget.unit();
    const double mark = std::min(6 * widget.unit(), radius / 8);
    const int marks = radius > 50 * widget.unit() ? 72 : 36;
    widget.painter.ring(centre, radius, still(0.9));
    for (int i = 0; i < marks; ++i) {
        const Vec2 out = direction_at(static_cast<double>(i) / marks);
        const bool is_major = i % (marks / 12) == 0;
        widget.painter.line(centre + out * (radius - widget.unit()),
                            centre + out * (radius - (is_major ? mark : mark / 2)),
                            still(is_major ? 1 : 0.6));
    }
    return std::max(1.0, radius - 1.4 * mark);
}

void draw_radar(const Widget& widget) {
    const Painter& painter = widget.painter;
    const double unit = widget.unit();
    const Vec2 centre = painter.crisp(widget.box.centre());
    const double radius = draw_bezel(widget, centre);

    const int rings = widget["rings"].integer();
    for (int i = 1; i <= rings; ++i) painter.ring(centre, radius * i / rings, still(0.5));
    for (const Vec2 arm : {Vec2{radius, 0}, Vec2{0, radius}}) {
        painter.line(centre - arm, centre + arm, still(0.5));
    }

    const std::string& pattern = widget["pattern"].text();
    painter.shade(widget.box, widget.ink, [&](Vec2 at) {
        const bool is_lit = is_in_pattern(pattern, at - widget.box.corner, unit);
        return Dab{is_lit ? coverage(length(at - centre) - radius) : 0, turns_of(at - centre)};
    });

    for (int i = 0; i < widget["blips"].integer(); ++i) {
        const double turns = widget.random(i, 0);
        const Vec2 at = centre + direction_at(turns) * radius * (0.25 + 0.6 * widget.random(i, 1));
        const Box blip = Box{painter.crisp(at), {}}.inset(-2.5 * unit);
        painter.fill(blip, widget.ink.at(turns));
        painter.fill(blip, still(1));
        if (i == 0) painter.outline(blip.inset(-4 * unit), 0, still(1));
    }
}

/// Draws ridges from front to back, with hidden lines removed. `share_at` maps a point to its
/// position in the sweep.
template <typename Function>
void draw_terrain(const Widget& widget, Function share_at) {
    const Box& box = widget.box;
    const int ridges = std::clamp(static_cast<int>(box.size.y / widget.unit() / 5), 3, 40);
    const int steps = std::clamp(static_cast<int>(box.size.x / widget.unit()), 1, 2000);
    std::vector<double> skyline(steps + 1, box.end().y);
    for (int ridge = 0; ridge < ridges; ++ridge) {
        const double depth = static_cast<double>(ridge) / (ridges - 1);
        std::optional<Vec2> last;
        for (int step = 0; step <= steps; ++step) {
            const double across = static_cast<double>(step) / steps;
            const double x = (across - 0.5) * (1 + depth) * box.size.x / std::max(1.0, box.size.y);
            const double land = hills(widget.seed, 0.8 * x, 1.6 * depth) +
                                0.22 * hills(widget.seed + 1, 3 * x, 4 * depth);
            const double rise = 0.33 * std::tanh(0.9 * std::pow(std::max(0.0, land + 0.45), 1.5));
            const Vec2 at = box.at({across, 0.98 - 0.64 * depth * (1.35 - 0.35 * depth) - rise});
            const bool shows = at.y < skyline[step] - widget.unit();
            if (shows && last) {
                widget.painter.line(*last, at, widget.ink.at(share_at(at)));
                widget.painter.line(*last, at, still(0.75 - 0.35 * depth));
            }
            last = shows ? std::optional(at) : std::nullopt;
            skyline[step] = std::min(skyline[step], at.y);
        }
    }
}

void draw_scan(const Widget& widget) {
    const Box& box = widget.box;
    const std::string& direction = widget["direction"].text();
    const bool is_level = direction == "right" || direction == "left";
    const bool is_reversed = direction == "left" || direction == "up";
    const auto share_at = [&](Vec2 at) {
        const Vec2 place = at - box.corner;
        const double share = is_level ? place.x / box.size.x : place.y / box.size.y;
        return std::clamp(is_reversed ? 1 - share : share, 0.0, 1.0);
    };

    const std::string& pattern = widget["pattern"].text();
    if (pattern == "terrain") {
        draw_terrain(widget, share_at);
        return;
    }
    widget.painter.outline(box, 0, still(0.5));
    const Box inner = box.inset(3 * widget.unit());
    widget.painter.shade(inner, widget.ink, [&](Vec2 at) {
        const Vec2 place = at - inner.corner;
        const bool is_lit =
            is_in_pattern(pattern, is_level ? Vec2{place.y, place.x} : place, widget.unit());
        return Dab{is_lit ? 1.0 : 0.0, share_at(at)};
    });
}

/// An orthographic view of a sphere, with its north pole tilted towards the viewer and to the
/// right.
struct Sphere {
    Vec2 centre;
    double radius = 0;
    double tilt = 0;

    /// Returns nothing for a point on the far side.
    std::optional<Vec2> project(double longitude, double latitude) const {
        const Vec2 depth_and_height =
            rotated({std::cos(latitude) * std::cos(longitude), std::sin(latitude)}, -tilt);
        if (depth_and_height.x < 0) return std::nullopt;
        const Vec2 upright{std::cos(latitude) * std::sin(longitude), -depth_and_height.y};
        return centre + rotated(upright, 0.6 * tilt) * radius;
    }

    /// Where a point of the unit sphere was before it turned eastwards. z points at the viewer.
    std::array<double, 3> before_turning(Vec2 on, double z, double radians) const {
        const Vec2 upright = rotated(on, -0.6 * tilt);
        const Vec2 depth_and_height = rotated({z, -upright.y}, tilt);
        const Vec2 depth_and_east = rotated({depth_and_height.x, upright.x}, -radians);
        const Vec2 tilted = rotated({depth_and_east.x, depth_and_height.y}, -tilt);
        const Vec2 shown = rotated({depth_and_east.y, -tilted.y}, 0.6 * tilt);
        return {shown.x, shown.y, tilted.x};
    }
};

void draw_globe(const Figure& widget) {
    const Painter& painter = widget.painter;
    const Vec2 centre = painter.crisp(widget.box.centre());
    const Sphere sphere{centre, draw_bezel(widget, centre), widget["tilt"].number() * kPi / 180};
    const auto ink_at = [&](double longitude) {
        return widget.ink.at(std::clamp(0.5 + longitude / (1.2 * kPi), 0.0, 1.0));
    };
    painter.ring(centre, sphere.radius + widget.unit() / 2, still(0.9));

    // `place` maps a position along the curve to a longitude and a latitude.
    const auto draw_curve = [&](auto place) {
        constexpr int kSteps = 180;
        std::optional<Vec2> last;
        for (int step = 0; step <= kSteps; ++step) {
            const Vec2 angles = place(static_cast<double>(step) / kSteps - 0.5);
            const std::optional<Vec2> at = sphere.project(angles.x, angles.y);
            if (last && at) {
                painter.line(*last, *at, still(0.45));
                painter.line(*last, *at, ink_at(angles.x));
            }
            last = at;
        }
    };
    const double turned = 2 * kPi * widget.phase.value_or(0);
    const int meridians = widget["meridians"].integer();
    for (int i = 0; i < meridians; ++i) {
        const double longitude =
            std::remainder(2 * kPi * ((i + 0.5) / meridians - 0.5) + turned, 2 * kPi);
        draw_curve([=](double share) { return Vec2{longitude, kPi * share}; });
    }
    const int parallels = widget["parallels"].integer();
    for (int i = 1; i <= parallels; ++i) {
        const double latitude = kPi * (i / (parallels + 1.0) - 0.5);
        draw_curve([=](double share) { return Vec2{2 * kPi * share, latitude}; });
    }

    const double sea_level = 1 - 2 * widget["land"].number();
    const double pitch = 3 * widget.unit();
    painter.shade(widget.box, still(0.85), [&](Vec2 at) {
        const Vec2 place = at - widget.box.corner;
        const Vec2 on = (at - centre) * (1 / sphere.radius);
        const bool is_dot =
            std::fmod(place.x, pitch) < pitch * 0.6 && std::fmod(place.y, pitch) < pitch * 0.6;
        if (!is_dot || dot(on, on) >= 1) return Dab{};
        const double depth = std::sqrt(1 - dot(on, on));
        const auto [x, y, z] = sphere.before_turning(on, depth, turned);
        const double height =
            hills(widget.seed, x, y, z) + 0.4 * hills(widget.seed + 1, 3 * x, 3 * y, 3 * z);
        return Dab{std::tanh(1.5 * height) > sea_level ? 0.4 + 0.6 * depth : 0.0};
    });
}

}  // namespace

double hills(Seed seed, double x, double y, double z) {
    constexpr int kWaves = 7;
    double sum = 0;
    for (int wave = 0; wave < kWaves; ++wave) {
        const auto random = [&](int key) { return 2 * unit_hash(seed, wave, key) - 1; };
        sum += std::sin(2 * kPi * (random(0) * x + random(1) * y + random(2) * z + random(3)));
    }
    return sum * 2 / kWaves;
}

WidgetSpec radar_widget() {
    return {.name = "radar",
            .summary = "A dial that is swept clockwise from the top.",
            .shape = 1,
            .params = {param::integer("rings", {3, 0, 32}, "The number of range rings.").constant(),
                       param::integer("blips", {6, 0, 200}, "The number of randomly placed blips.")
                           .constant(),
                       param::choice("pattern", {"lines", "dots", "solid"},
                                     "The pattern that the sweep lights.")},
            .draw = draw_radar};
}

WidgetSpec scan_widget() {
    return {.name = "scan",
            .summary = "A bar that crosses its box.",
            .shape = 2,
            .params = {param::choice("direction", {"right", "left", "down", "up"},
                                     "The direction of the sweep."),
                       param::choice(
                           "pattern", {"lines", "dots", "solid", "terrain"},
                           "The pattern that the sweep lights. `terrain` is a range of hills.")},
            .draw = draw_scan};
}

WidgetSpec globe_widget() {
    return {
        .name = "globe",
        .summary = "A wireframe planet that is drawn from west to east.",
        .shape = 1,
        .params =
            {param::integer("meridians", {16, 0, 72}, "The number of lines of longitude.")
                 .constant(),
             param::integer("parallels", {7, 0, 72}, "The number of lines of latitude.").constant(),
             param::number("tilt", {24, -90, 90}, "The axial tilt, in degrees.").constant(),
             param::number("land", {0.4, 0, 1}, "The approximate fraction covered by land.")
                 .constant(),
             speed_param("The turns that it makes")},
        .draw_figure = draw_globe};
}

}  // namespace retrofx::effects::panel
