#include "effects/sources/footage/framing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx::effects {
namespace {

using analysis::PixelGrid;
using param::Setting;

constexpr const char* kCropForms = R"([x, y, width, height], "X,Y,W,H", "auto" or "none")";

bool crop_is(const Setting& crop, std::string_view word) {
    return crop.has_value() && crop.custom().is_text() && trim(crop.custom().text()) == word;
}

struct CropNumber {
    double pixels = 0;
    bool is_percentage = false;
};

/// A number of pixels, or a percentage of `side`.
std::optional<CropNumber> read_crop_number(const json::Value& item, int side) {
    if (item.is_number()) return CropNumber{item.number()};
    if (!item.is_text()) return std::nullopt;
    if (const std::optional<double> percent = parse_percent(item.text()))
        return CropNumber{*percent * side / 100, true};
    const std::optional<double> number = parse_number(item.text());
    return number ? std::optional(CropNumber{*number, false}) : std::nullopt;
}

Rect read_crop(const json::Value& written, Size pixels) {
    json::Array items;
    if (written.is_array()) items = written.items();
    if (written.is_text()) {
        for (const std::string_view item : split(written.text(), ',')) {
            items.emplace_back(std::string(item));
        }
    }
    std::array<double, 4> numbers{};
    if (items.size() != numbers.size()) written.fail_expecting("crop", kCropForms);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = read_crop_number(items[i], i % 2 == 0 ? pixels.width : pixels.height);
        if (!number) written.fail_expecting("crop", kCropForms);
        const bool is_whole = number->is_percentage || number->pixels == std::floor(number->pixels);
        if (!is_whole || number->pixels < (i < 2 ? 0 : 1)) {
            written.location.fail(
                "a crop is in whole pixels, with x and y from 0, and its width "
                "and height from 1");
        }
        numbers.at(i) = number->pixels;
    }
    // The edges are rounded, so that percentages that add up to 100 stay inside.
    const double x = std::round(numbers[0]);
    const double y = std::round(numbers[1]);
    const double width = std::round(numbers[0] + numbers[2]) - x;
    const double height = std::round(numbers[1] + numbers[3]) - y;
    if (x + width > pixels.width || y + height > pixels.height) {
        written.location.fail(fmt::format(
            "this crop ends at {},{}, outside the input, which is {}; a crop is X,Y,W,H", x + width,
            y + height, to_string(pixels)));
    }
    return {{static_cast<int>(x), static_cast<int>(y)},
            {static_cast<int>(width), static_cast<int>(height)}};
}

/// The pixel at the centre of each cell along one axis.
std::vector<int> cell_centres(double origin, double pitch, int cells, int start, int length) {
    std::vector<int> centres(cells);
    for (int i = 0; i < cells; ++i) {
        const double centre = std::floor(origin + (i + 0.5) * pitch + 1e-9);
        centres[i] = std::clamp(static_cast<int>(centre), start, start + length - 1);
    }
    return centres;
}

}  // namespace

param::Table Framing::params() {
    return {
        param::custom("crop", kCropForms, R"({"type": ["array", "string"]})",
                      "The part of the file to use, in its own pixels or in percentages of its "
                      "width and height. `auto` [removes black bars](captures.md#black-bars)."),
        param::one_of("grid", {param::size("", ""), param::choice("", {"auto", "none"}, "")},
                      "The game's native resolution after `crop`, if the file is an upscaled "
                      "capture. Each cell is sampled at its centre. `auto` [finds the "
                      "grid](captures.md#the-grid), and keeps every pixel if there is none."),
    };
}

Framing::Framing(const Setting& settings, const media::MediaInfo& info, analysis::Clip clip,
                 const Canvas& canvas, Scene& scene)
    : stretch_(ratio(info.display_size, info.size)), area_{{}, info.size} {
    const Setting& crop = settings["crop"];
    const bool is_given = crop.has_value() && !crop_is(crop, "auto") && !crop_is(crop, "none");
    if (is_given) area_ = read_crop(crop.custom(), info.size);
    clip.area = area_;
    const Setting* tag = settings.find("tag");
    const std::string part = tag != nullptr && tag->has_value() ? '\n' + tag->text() : "";
    analysis_ = canvas.analyses->get(settings["path"].text() + part, std::move(clip));
    if (crop_is(crop, "auto")) area_ = auto_crop(scene);

    grid_ = PixelGrid::across(area_, area_.size);
    const Setting& grid = settings["grid"];
    if (grid.kind == param::Kind::Size) use_grid(grid, scene);
    if (grid.kind == param::Kind::Choice && grid.text() == "auto") find_grid(scene);
}

Rect Framing::auto_crop(Scene& scene) const {
    const Rect content = analysis_->findings().content.value_or(area_);
    scene.state({.key = "crop",
                 .value = json::Array{content.corner.x, content.corner.y, content.size.width,
                                      content.size.height},
                 .message = content == area_ ? "Found no black bars, so nothing is cropped"
                                             : "Cropped the black bars, to " + to_string(content),
                 .flag = "--crop"});
    return content;
}

void Framing::find_grid(Scene& scene) {
    const std::optional<PixelGrid>& found = analysis_->findings().grid;
    if (!found) {
        scene.state({.key = "grid", .message = "Found no enlarged pixels", .flag = "--grid"});
        return;
    }
    grid_ = found->within(area_);
    has_true_grid_ = true;
    scene.state({.key = "grid",
                 .value = json::Array{found->cells.width, found->cells.height},
                 .message = fmt::format("Found a grid of {}{}", to_string(found->cells),
                                        grid_.cells == found->cells ? "" : " inside black bars"),
                 .flag = "--grid"});
}

void Framing::use_grid(const Setting& grid, Scene& scene) {
    if (smaller(grid.size(), area_.size) != grid.size()) {
        grid.fail(fmt::format("the grid {} is finer than the picture, which is {}",
                              to_string(grid.size()), to_string(area_.size)));
    }
    grid_ = PixelGrid::across(area_, grid.size());
    has_true_grid_ = true;
    if (grid.size() == area_.size) return;  // Every pixel is kept, so none can be uneven.

    const std::optional<PixelGrid>& found = analysis_->findings().grid;
    if (!found || found->within(area_).cells == grid.size()) return;
    const bool has_bars = found->within(area_).cells != found->cells;
    if (found->cells == grid.size()) {
        scene.warnings.push_back(grid.location.prefix(
            fmt::format("the grid {} is spread over the black bars too; add --crop auto",
                        to_string(grid.size()))));
        return;
    }
    scene.warnings.push_back(grid.location.prefix(fmt::format(
        "the grid {} does not match the footage, whose pixels make a grid of {}{}; use {}",
        to_string(grid.size()), to_string(found->cells), has_bars ? " inside black bars" : "",
        has_bars ? "--crop auto --grid auto" : "--grid auto")));
}

Source Framing::source() const {
    return {.size = scaled(area_.size, stretch_),
            .grid = grid_.cells,
            .has_true_grid = has_true_grid_,
            .analysis = analysis_};
}

FrameView Framing::view() const {
    return {cell_centres(grid_.origin.x, grid_.pitch.x, grid_.cells.width, area_.corner.x,
                         area_.size.width),
            cell_centres(grid_.origin.y, grid_.pitch.y, grid_.cells.height, area_.corner.y,
                         area_.size.height),
            grid_.cells};
}

}  // namespace retrofx::effects
