#include "hosts/godot/resources/generated.h"

#include <algorithm>
#include <memory>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "hosts/godot/language/cursor.h"
#include "hosts/godot/resources/embedded_image.h"
#include "hosts/godot/resources/noise.h"
#include "hosts/godot/resources/ramps.h"

namespace retrofx::hosts::godot {
namespace {

constexpr int kMaxSide = 16384;
constexpr std::int64_t kMaxArea = std::int64_t{4096} * 4096;

Size size_of(const Section& section, Size otherwise) {
    const double width = section.number("width", otherwise.width);
    const double height = section.number("height", otherwise.height);
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide ||
        width * height > kMaxArea) {
        section.location.fail(fmt::format(
            "a texture of {}x{} cannot be made; the limit is 4096x4096", width, height));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// Clamps to 0..1. NaN gives 0.
double saturated(double level) {
    return level > 0 ? std::min(level, 1.0) : 0;
}

template <typename Color>
Image painted(Size size, PixelFormat format, const Color& color_at) {
    Image image(size, format);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Vec4 color = color_at(x, y);
            for (int i = 0; i < 4; ++i) {
                if (format == PixelFormat::RgbaFloat) {
                    image.row<float>(y)[4 * x + i] = static_cast<float>(color[i]);
                } else {
                    image.row(y)[4 * x + i] =
                        static_cast<std::uint8_t>(std::lround(255 * saturated(color[i])));
                }
            }
        }
    }
    return image;
}

/// `color_at` takes a position that is 0 in the first pixel and 1 in the last.
Generated spread(Size size, PixelFormat format, const std::function<Vec4(Vec2)>& color_at) {
    return {size, format, [=] {
                return painted(size, format, [&](double x, double y) {
                    return color_at(
                        {x / std::max(size.width - 1, 1), y / std::max(size.height - 1, 1)});
                });
            }};
}

/// Loads the resource in one of a texture's properties as a `Part`: a Gradient or a Curve.
template <typename Part>
std::optional<Part> part_of(const Resource& texture, std::string_view property, Project& project) {
    const std::optional<Resource> part = project.follow(texture, property);
    if (!part || part->section == nullptr) return std::nullopt;
    return Part(*part->section);
}

Vec2 point_of(const Section& section, std::string_view name, Vec2 otherwise) {
    const std::vector<double> numbers = section.numbers(name);
    return numbers.size() == 2 ? Vec2{numbers[0], numbers[1]} : otherwise;
}

/// Returns the function that maps a position in a GradientTexture2D to a gradient offset.
std::function<double(Vec2)> fill_of(const Section& section) {
    const Vec2 from = point_of(section, "fill_from", {0, 0});
    const Vec2 way = point_of(section, "fill_to", {1, 0}) - from;
    const double fill = section.number("fill", 0);
    const double repeat = section.number("repeat", 0);
    const auto reach = [](Vec2 each) { return std::max(std::abs(each.x), std::abs(each.y)); };
    return [=](Vec2 position) {
        if (way == Vec2{}) return 0.0;
        const Vec2 away = position - from;
        double offset = dot(away, way) / dot(way, way);
        if (fill == 1) offset = length(away) / length(way);
        if (fill == 2) offset = reach(away) / reach(way);
        if (fill == 3) {
            offset = std::atan2(cross(way, away), dot(way, away)) / (2 * std::numbers::pi);
        }
        if (repeat == 1 || fill == 3) return offset - std::floor(offset);
        if (repeat == 2) return 1 - std::abs(std::fmod(std::abs(offset), 2.0) - 1);
        return saturated(offset);
    };
}

std::optional<Generated> gradient_texture(const Resource& texture, Project& project) {
    const Section& section = *texture.section;
    const auto gradient = part_of<Gradient>(texture, "gradient", project);
    if (!gradient) return std::nullopt;

    const bool is_2d = texture.type == "GradientTexture2D";
    const Size default_size =
        is_2d ? Size{64, 64} : Size{texture.type.ends_with("1D") ? 256 : 2048, 1};
    return spread(size_of(section, default_size),
                  section.flag("use_hdr") ? PixelFormat::RgbaFloat : PixelFormat::Rgba8,
                  [gradient, fill = fill_of(section)](Vec2 at) { return gradient->at(fill(at)); });
}

Generated curve_texture(const Resource& texture, Project& project) {
    const bool has_three = texture.type == "CurveXYZTexture";
    const bool is_red = texture.section->number("texture_mode", 0) == 1;
    std::vector<std::optional<Curve>> curves;
    for (const char* name : {"curve_x", "curve_y", "curve_z"}) {
        curves.push_back(part_of<Curve>(texture, has_three ? name : "curve", project));
    }
    const Size size = size_of(*texture.section, {256, 1});
    return {size, PixelFormat::RgbaFloat, [=] {
                return painted(size, PixelFormat::RgbaFloat, [&](double x, int) {
                    Vec4 color{0, 0, 0, 1};
                    for (std::size_t i = 0; i < (is_red ? 1 : curves.size()); ++i) {
                        if (curves[i]) color[i] = curves[i]->at(x / size.width);
                    }
                    return color;
                });
            }};
}

/// Renders a NoiseTexture: normalisation, inversion, seamless tiling, colour ramp and normal map.
class NoiseImage {
public:
    NoiseImage(const Section& section, Noise noise, std::optional<Gradient> ramp)
        : noise_(std::move(noise)),
          ramp_(std::move(ramp)),
          size_(size_of(section, {512, 512})),
          normalizes_(section.flag("normalize", noise_.imitated() != "OpenSimplexNoise")),
          inverts_(section.flag("invert")) {
        if (section.flag("seamless")) {
            const double share = saturated(section.number("seamless_blend_skirt", 0.1));
            skirt_ = {std::max(static_cast<int>(share * size_.width), 1),
                      std::max(static_cast<int>(share * size_.height), 1)};
        }
        if (section.flag("as_normal_map") || section.flag("as_normalmap")) {
            bump_ = section.number("bump_strength", 8);
        }
    }

    Size size() const { return size_; }

    Image operator()() const {
        const std::vector<float> field = levels();
        const auto color_at = [&](int x, int y) {
            const double level = tiled(field, x % size_.width, y % size_.height);
            return ramp_ ? ramp_->at(level) : Vec4{level, level, level, 1};
        };
        if (!bump_) return painted(size_, PixelFormat::Rgba8, color_at);
        return painted(size_, PixelFormat::Rgba8, [&](int x, int y) {
            const double here = color_at(x, y)[0];
            const Vec2 tilt =
                Vec2{here - color_at(x + 1, y)[0], color_at(x, y + 1)[0] - here} * *bump_;
            const double half = 0.5 / std::sqrt(dot(tilt, tilt) + 1);
            return Vec4{0.5 + tilt.x * half, 0.5 + tilt.y * half, 0.5 + half, 1};
        });
    }

private:
    /// Noise values from 0 to 1, for the texture and its blend skirt.
    std::vector<float> levels() const {
        std::vector<float> field;
        for (double y = 0; y < size_.height + skirt_.height; ++y) {
            for (double x = 0; x < size_.width + skirt_.width; ++x) {
                field.push_back(static_cast<float>(noise_.at({x, y})));
            }
        }
        const float low = normalizes_ ? std::ranges::min(field) : -1;
        const float high = normalizes_ ? std::ranges::max(field) : 1;
        for (float& level : field) {
            const double share = saturated((level - low) / (high - low));
            level = static_cast<float>(inverts_ ? 1 - share : share);
        }
        return field;
    }

    /// A seamless texture has its seam in the middle, where the skirt fades into the field's start.
    double tiled(const std::vector<float>& field, int x, int y) const {
        const auto at = [&](int column, std::size_t row) -> double {
            return field[row * (size_.width + skirt_.width) + column];
        };
        if (skirt_.width == 0) return at(x, y);
        const auto faded = [](int place, int side, int skirt, auto level_at) {
            place = (place + side / 2) % side;
            if (place >= skirt) return level_at(place);
            const double t = saturated((1.0 * place / skirt - 0.1) / 0.8);
            return std::lerp(level_at(place + side), level_at(place), t * t * (3 - 2 * t));
        };
        return faded(y, size_.height, skirt_.height, [&](int row) {
            return faded(x, size_.width, skirt_.width, [&](int column) { return at(column, row); });
        });
    }

    Noise noise_;
    std::optional<Gradient> ramp_;
    Size size_;
    Size skirt_;
    bool normalizes_;
    bool inverts_;
    std::optional<double> bump_;
};

std::optional<Generated> noise_texture(const Resource& texture, Project& project) {
    const std::optional<Resource> resource = project.follow(texture, "noise");
    if (!resource || !is_one_of(resource->type, {"FastNoiseLite", "OpenSimplexNoise"})) {
        return std::nullopt;
    }
    const Noise noise(*resource);
    const NoiseImage image(*texture.section, noise,
                           part_of<Gradient>(texture, "color_ramp", project));
    Generated result{image.size(), PixelFormat::Rgba8, image};
    if (!noise.imitated().empty()) {
        result.caveat = noise.imitated() + " is only imitated, so its pattern is not Godot's";
    }
    return result;
}

std::optional<Generated> image_texture(const Resource& texture, Project& project) {
    const std::optional<Resource> resource = project.follow(texture, "image");
    if (!resource || resource->section == nullptr) return std::nullopt;
    std::optional<Image> image = embedded_image(*resource->section);
    if (!image) return std::nullopt;
    const auto kept = std::make_shared<const Image>(std::move(*image));
    return Generated{kept->size(), PixelFormat::Rgba8, [kept] {
                         Image copy(kept->size());
                         std::ranges::copy(kept->bytes(), copy.bytes().begin());
                         return copy;
                     }};
}

}  // namespace

std::optional<Generated> generated_from(const Resource& texture, Project& project) {
    if (texture.type == "ImageTexture") return image_texture(texture, project);
    if (texture.type.starts_with("GradientTexture")) return gradient_texture(texture, project);
    if (is_one_of(texture.type, {"CurveTexture", "CurveXYZTexture"})) {
        return curve_texture(texture, project);
    }
    if (is_one_of(texture.type, {"NoiseTexture", "NoiseTexture2D"})) {
        return noise_texture(texture, project);
    }
    return std::nullopt;
}

}  // namespace retrofx::hosts::godot
