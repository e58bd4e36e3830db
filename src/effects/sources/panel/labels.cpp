// The widgets that contain text: text, buttons, frame and banner.

#include <fmt/core.h>

#include "effects/sources/panel/lettering.h"
#include "effects/sources/panel/widget.h"

namespace retrofx::effects::panel {
namespace {

// Text line heights, in multiples of the panel's line width.
constexpr double kBodyHeight = 16;
constexpr double kLabelHeight = 12;

constexpr double kSmallestPx = 8;

constexpr std::size_t kMaxButtons = 256;

/// Generates a table of a ship's systems that fills the box.
std::u32string readout(const Widget& widget, text::Font& font) {
    constexpr std::array kSystems{"REACTOR", "COOLANT", "HULL",    "OXYGEN",  "GYRO",    "THRUST",
                                  "UPLINK",  "CRYO",    "AIRLOCK", "GRAVITY", "SENSORS", "BEACON"};
    constexpr std::array kStates{"OK", "OK", "OK", "RUN", "LOW", "SET"};
    const int columns =
        static_cast<int>(widget.box.size.x) / std::max(1, font.metrics().cell_width_px);
    const int rows =
        static_cast<int>(widget.box.size.y) / std::max(1, font.metrics().line_height_px);
    std::string table;
    for (int row = 0; row < rows; ++row) {
        const char* system =
            kSystems.at((hash(widget.seed) % kSystems.size() + row) % kSystems.size());
        const std::string line = fmt::format(
            "{:.<{}}{:04.1f} {:>3}", system, std::max(8, columns - 8), 99.9 * widget.random(row, 0),
            kStates.at(hash(widget.seed, row, 1) % kStates.size()));
        if (row > 0) table += '\n';
        table += line.substr(0, columns < 16 ? 12 : columns);
    }
    return decode_utf8(table);
}

/// Reads a label as a single line.
std::u32string read_label(const Widget& widget, const param::Setting& label) {
    std::u32string characters = widget.lettering.read(label);
    std::ranges::replace(characters, U'\n', U' ');
    return characters;
}

Vec2 size_of(text::Font& font, std::u32string_view label) {
    return lay_out(font, label).size;
}

std::size_t count_lines(text::Font& font, std::u32string_view words, Box box) {
    return lay_out(font, words, {.wrap_px = box.size.x}).lines.size();
}

bool fits(text::Font& font, std::size_t lines, Box box) {
    return static_cast<double>(lines) * font.metrics().line_height_px <= box.size.y;
}

/// Returns the tallest font that satisfies `suits`, or null. Heights are in pixels.
template <typename Predicate>
text::Font* tallest_font(const Widget& widget, double max, double min, Predicate suits) {
    for (int height = static_cast<int>(max); height >= min; height -= 4) {
        text::Font& font = widget.lettering.font(height);
        if (suits(font)) return &font;
    }
    return nullptr;
}

/// Picks the font for a one-line label, at most `tallest` units high.
text::Font& label_font(const Widget& widget, std::u32string_view label, Box box, double tallest) {
    text::Font* font = tallest_font(widget, tallest * widget.unit(), kSmallestPx, [&](auto& each) {
        return size_of(each, label).x <= box.size.x && fits(each, 1, box);
    });
    return font != nullptr ? *font : widget.lettering.font(kSmallestPx);
}

/// Picks the font for body text. It shrinks slightly to avoid wrapping, and further only to fit.
text::Font& body_font(const Widget& widget, std::u32string_view words) {
    const Box& box = widget.box;
    const double tallest = kBodyHeight * widget.unit();
    const std::size_t own_lines = std::ranges::count(words, U'\n') + 1;
    text::Font* font = tallest_font(widget, tallest, kLabelHeight * widget.unit(), [&](auto& each) {
        return fits(each, own_lines, box) && count_lines(each, words, box) == own_lines;
    });
    if (font != nullptr) return *font;
    font = tallest_font(widget, tallest, kSmallestPx,
                        [&](auto& each) { return fits(each, count_lines(each, words, box), box); });
    return font != nullptr ? *font : widget.lettering.font(kSmallestPx);
}

void draw_text(const Widget& widget) {
    const Box& box = widget.box;
    const bool has_words = widget["text"].has_value();
    std::u32string words = has_words ? widget.lettering.read(widget["text"]) : U"";
    if (words.ends_with(U'\n')) words.pop_back();
    text::Font& font = widget["size"].has_value() ? widget.lettering.font(widget["size"].number())
                       : has_words                ? body_font(widget, words)
                                   : widget.lettering.font(kLabelHeight * widget.unit());
    if (!has_words) words = readout(widget, font);

    const std::string& align = widget["align"].text();
    const Vec2 share{align == "left" ? 0 : align == "center" ? 0.5 : 1, 0};
    std::vector<text::Line> lines =
        lay_out(font, words, {.align = share, .anchor = box.at(share), .wrap_px = box.size.x})
            .lines;
    if (has_words && !fits(font, lines.size(), box)) {
        widget.lettering.warn(widget["text"], "this text is too long for its box, and is cut off");
    }
    while (lines.size() > 1 && !fits(font, lines.size(), box)) lines.pop_back();

    // Each line break takes as long as one letter.
    const auto letters = static_cast<double>(lines.back().end + 1);
    for (const text::Line& line : lines) {
        write(widget.painter, line,
              widget.ink.part(static_cast<double>(line.begin) / letters,
                              static_cast<double>(line.end) / letters));
    }
}

/// Returns a button's lit area and its label area.
std::pair<Box, Box> parts_of_button(const Widget& widget, Box box) {
    const Box face = box.inset(2 * widget.unit());
    if (widget["pattern"].text() == "solid") return {face, face};
    const Vec2 label_size{face.size.x, std::round(0.75 * face.size.y)};
    const Box lamp{face.corner + Vec2{0, label_size.y}, face.size - Vec2{0, label_size.y}};
    return {lamp.inset({widget.unit(), 0}), {face.corner, label_size}};
}

void draw_button(const Widget& widget, Box box, text::Font& font, std::u32string_view label,
                 Ink light) {
    const auto [lamp, space] = parts_of_button(widget, box);
    const Vec2 corner = space.centre() - size_of(font, label) * 0.5;
    const bool is_solid = widget["pattern"].text() == "solid";
    const Painter painter = widget.painter.clipped(box);
    painter.outline(box, 3 * widget.unit(), still(0.7));
    if (!is_solid) painter.fill(lamp, still(0.18));
    painter.fill(lamp, light);
    write(painter, font, label, corner, is_solid ? erasing(light.channel) : light);
    write(painter, font, label, corner, still(is_solid ? 0.35 : 0.55));
}

void draw_buttons(const Widget& widget) {
    constexpr double kButtonShape = 2.2;
    const double unit = widget.unit();
    std::vector<std::u32string> labels;
    if (widget["labels"].items().size() > kMaxButtons) {
        widget["labels"].fail(fmt::format("there can be at most {} buttons", kMaxButtons));
    }
    for (const param::Setting& label : widget["labels"].items()) {
        labels.push_back(read_label(widget, label));
    }
    const int count =
        widget.count_or("count", labels.empty() ? 12 : static_cast<double>(labels.size()));
    for (auto i = std::ssize(labels); i < count; ++i) {
        labels.push_back(decode_utf8(
            fmt::format("{:c}{:02}", static_cast<char>('A' + hash(widget.seed, i, 0) % 26),
                        hash(widget.seed, i, 1) % 100)));
    }

    // Choose the column count nearest the ideal, preferring one that fills the last row.
    const Box area = widget.box.inset(-2 * unit);
    const double ideal = std::sqrt(count * area.size.x / area.size.y / kButtonShape);
    const auto misfit = [&](int columns) {
        return std::abs(std::log(columns / ideal)) + (count % columns == 0 ? 0 : 0.4);
    };
    int best = 1;
    for (int each = 2; each <= count; ++each) best = misfit(each) < misfit(best) ? each : best;
    const int columns = widget.count_or("columns", best);
    const Size cells{columns, (count + columns - 1) / columns};

    text::Font& body = widget.lettering.font(kBodyHeight);
    const std::u32string& longest = *std::ranges::max_element(
        labels, {}, [&](const std::u32string& label) { return size_of(body, label).x; });
    const Box space = parts_of_button(widget, area.cell({}, cells).inset(2 * unit)).second;
    text::Font& font = label_font(widget, longest, space, kBodyHeight);
    for (int i = 0; i < count; ++i) {
        const Box box = area.cell({i % columns, i / columns}, cells).inset(2 * unit).snapped();
        draw_button(widget, box, font, labels[i], widget.ink.at(widget.random(i, 2)));
    }
}

void draw_plain_frame(const Widget& widget) {
    const param::Setting& radius = widget["radius"];
    draw_frame(widget, radius.has_value() ? radius.number() : 10 * widget.unit());
}

void draw_banner(const Widget& widget) {
    const double unit = widget.unit();
    const Box inner = widget.box.inset(3 * unit);
    const double end_width = std::min(1.5 * inner.size.y, inner.size.x / 6);
    widget.painter.outline(widget.box, 0, still(1));
    widget.painter.shade(inner, widget.ink, [&](Vec2 at) {
        const double from_end = inner.size.x / 2 - std::abs(at.x - inner.centre().x);
        const bool is_stripe = std::fmod(from_end + at.y - inner.corner.y, 12 * unit) < 6 * unit;
        return Dab{from_end < end_width && is_stripe ? 1.0 : 0.0, from_end / end_width};
    });

    const std::u32string text = read_label(widget, widget["text"]);
    const Box space = inner.inset({end_width + 3 * unit, 0});
    text::Font& font = label_font(widget, text, space, 4 * kBodyHeight);
    if (size_of(font, text).x > space.size.x)
        widget.lettering.warn(widget["text"],
                              "this text is too long for its banner, and is cut off");
    write(widget.painter.clipped(space), font, text, space.centre() - size_of(font, text) * 0.5,
          still(1));
}

}  // namespace

void draw_frame(const Widget& widget, double radius) {
    const double unit = widget.unit();
    const Box& box = widget.box;
    const bool is_still = widget.ink.channel == Channel::Still;
    const Ink line = is_still ? still(0.75) : widget.ink;
    if (!widget["title"].has_value()) {
        widget.painter.outline(box, radius, line);
        return;
    }

    const std::u32string title = read_label(widget, widget["title"]);
    const double drop = kLabelHeight / 2 * unit;
    const Box outline{box.corner + Vec2{0, drop}, box.size - Vec2{0, drop}};
    const Box space = Box{box.corner, {box.size.x, 2 * drop}}.inset({radius + 5 * unit, 0});
    text::Font& font = label_font(widget, title, space, kLabelHeight);
    const Vec2 size = size_of(font, title);
    if (size.x > space.size.x) {
        widget.lettering.warn(widget["title"],
                              "this title is too long for its box, and is cut off");
    }
    const Box words{{space.corner.x, outline.corner.y - size.y / 2},
                    {std::min(size.x, space.size.x), size.y}};

    widget.painter.outline(outline, radius, line);
    if (!title.empty()) widget.painter.fill(words.inset({-3 * unit, 0}), erasing(line.channel));
    write(widget.painter.clipped(words), font, title, words.corner, widget.ink);
}

Box inside_frame(const Widget& widget) {
    const double drop = widget["title"].has_value() ? (kLabelHeight - 3) * widget.unit() : 0;
    const Box box = widget.box.inset(6 * widget.unit());
    const Vec2 lost{0, std::min(drop, box.size.y)};
    return {box.corner + lost, box.size - lost};
}

WidgetSpec text_widget() {
    return {
        .name = "text",
        .summary = "Text that is revealed line by line.",
        .shape = 1.4,
        .params = {param::text(
                       "text", nullptr,
                       "The text, which wraps between words. The default is a generated readout."),
                   param::number("size", {.min = 4, .max = 1000},
                                 "A line's height in pixels. The default is the largest that "
                                 "fits, up to 16 times `scale`.")
                       .in_pixels()
                       .constant(),
                   param::choice("align", {"left", "center", "right"},
                                 "The horizontal alignment of each line.")},
        .draw = draw_text};
}

WidgetSpec buttons_widget() {
    const param::Range count{.min = 1, .max = kMaxButtons};
    return {
        .name = "buttons",
        .summary = "Buttons that light in a random order.",
        .mode = Channel::Pulse,
        .shape = 1.5,
        .params =
            {param::list("labels", param::text("", nullptr, ""),
                         "The buttons' labels. Missing labels are generated."),
             param::integer("count", count,
                            "The number of buttons. The default is one per label, or 12.")
                 .constant(),
             param::integer("columns", count,
                            "The number of columns. The default suits the box's shape.")
                 .constant(),
             param::choice(
                 "pattern", {"lamp", "solid"},
                 "`lamp` lights the label and a strip below it. `solid` lights the whole face.")},
        .draw = draw_buttons};
}

WidgetSpec frame_widget() {
    return {
        .name = "frame",
        .summary = "A rounded outline. With no `rect`, it surrounds the other widgets.",
        .mode = Channel::Still,
        .params = {param::number("radius", {.min = 0, .max = 10000},
                                 "The corner radius, in pixels. The default is 10 times `scale`.")
                       .in_pixels()
                       .constant()},
        .draw = draw_plain_frame};
}

WidgetSpec banner_widget() {
    return {.name = "banner",
            .summary = "An alert between hazard stripes.",
            .mode = Channel::Pulse,
            .shape = 6,
            .params = {param::text("text", "ALERT", "The message, which is as large as fits.")},
            .draw = draw_banner};
}

}  // namespace retrofx::effects::panel
