#pragma once

#include "base/hash.h"
#include "effects/sources/panel/painter.h"
#include "param/setting.h"

namespace retrofx::effects::panel {

class Lettering;

/// What a widget's lines and lamps are drawn with.
struct Figure {
    const param::Setting& settings;
    Painter painter;
    Box box;
    Ink ink;  ///< For the parts that "mode" animates. Scales and outlines are static.
    Seed seed = 0;
    std::optional<double> phase;  ///< From 0 to 1, if the widget moves.

    const param::Setting& operator[](std::string_view key) const { return settings[key]; }
    double unit() const { return painter.unit(); }

    /// Uniform in [0, 1).
    template <typename... Keys>
    double random(Keys... keys) const {
        return unit_hash(seed, keys...);
    }

    /// Reads an integer setting whose default depends on the widget's size.
    int count_or(std::string_view key, double fallback) const {
        return settings[key].has_value() ? settings[key].integer()
                                         : std::max(1, static_cast<int>(fallback));
    }
};

/// A figure that can also write text.
struct Widget : Figure {
    Lettering& lettering;
};

struct WidgetSpec {
    std::string name;
    std::string summary;
    Channel mode = Channel::Crawl;
    /// The preferred aspect ratio. A widget with none is drawn behind the others.
    std::optional<double> shape;
    param::Table params;
    void (*draw)(const Widget&) = nullptr;
    /// Set in place of `draw` by a widget with a "speed". Its phase wraps after `period` of that
    /// speed's units.
    void (*draw_figure)(const Figure&) = nullptr;
    double period = 1;
};

/// The key "speed". `unit` says what it counts.
param::Spec speed_param(const std::string& unit);

WidgetSpec text_widget();
WidgetSpec radar_widget();
WidgetSpec scan_widget();
WidgetSpec waveform_widget();
WidgetSpec bars_widget();
WidgetSpec buttons_widget();
WidgetSpec grid_widget();
WidgetSpec frame_widget();
WidgetSpec globe_widget();
WidgetSpec image_widget();
WidgetSpec banner_widget();

/// A rounded outline with the widget's "title" set into its top edge.
void draw_frame(const Widget& widget, double radius);

inline bool is_framed(const Widget& widget) {
    return widget.settings.type == "frame" || widget["title"].has_value();
}

/// The area left inside draw_frame()'s outline.
Box inside_frame(const Widget& widget);

/// Smooth seeded noise from about -1 to 1, with a wavelength of about 1.
double hills(Seed seed, double x, double y = 0, double z = 0);

}  // namespace retrofx::effects::panel
