#include "support/render/pixels.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/hash.h"
#include "io/pending_file.h"
#include "png/encoder.h"

namespace retrofx::test {

Rgba mix(Rgba from, Rgba to, double share) {
    return (from.premultiplied() * (1 - share) + to.premultiplied() * share).unpremultiplied();
}

Pixels::Pixels(Size size, Rgba fill) : size_(size), pixels_(size.area(), fill) {}

Pixels::Pixels(const Image& image) : Pixels(image.size()) {
    const bool is_grey = image.format() == PixelFormat::Gray8;
    expect(is_grey || image.format() == PixelFormat::Rgba8, "an image of 8 bits");
    const std::uint8_t* bytes = image.bytes().data();
    for (Rgba& pixel : pixels_) {
        pixel = is_grey
                    ? grey(bytes[0] / 255.0)
                    : Rgba{bytes[0] / 255.0, bytes[1] / 255.0, bytes[2] / 255.0, bytes[3] / 255.0};
        bytes += is_grey ? 1 : 4;
    }
}

std::size_t Pixels::index_of(int x, int y) const {
    expect(x >= 0 && x < size_.width && y >= 0 && y < size_.height, "a pixel of the picture");
    return static_cast<std::size_t>(y) * size_.width + x;
}

Rgba Pixels::clamped_at(int x, int y) const {
    return at(std::clamp(x, 0, size_.width - 1), std::clamp(y, 0, size_.height - 1));
}

Rgba Pixels::sample(double x, double y) const {
    const int left = static_cast<int>(std::floor(x - 0.5));
    const int top = static_cast<int>(std::floor(y - 0.5));
    const auto along = [&](int row) {
        return mix(clamped_at(left, row), clamped_at(left + 1, row), x - 0.5 - left);
    };
    return mix(along(top), along(top + 1), y - 0.5 - top);
}

Pixels Pixels::cropped(Offset corner, Size size) const {
    return of(size, [&](int x, int y) { return at(corner.x + x, corner.y + y); });
}

Pixels Pixels::enlarged(int factor) const {
    return of({size_.width * factor, size_.height * factor},
              [&](int x, int y) { return at(x / factor, y / factor); });
}

Rgba Pixels::mean() const {
    Rgba sum = kClear;
    for (const Rgba& pixel : pixels_) sum = sum + pixel.premultiplied();
    return (sum * (1 / static_cast<double>(pixels_.size()))).unpremultiplied();
}

Image Pixels::to_image() const {
    Image image(size_);
    std::uint8_t* byte = image.bytes().data();
    for (const Rgba& pixel : pixels_) {
        for (const double value : {pixel.r, pixel.g, pixel.b, pixel.a}) {
            *byte++ = static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
        }
    }
    return image;
}

void Pixels::save_png(const std::string& path) const {
    write_file(path, png::encode(to_image()));
}

Pixels translucent_confetti(Size size, int seed) {
    return Pixels::of(size, [&](int x, int y) {
        const auto level = [&](int channel) {
            return std::floor(256 * unit_hash(seed, x, y, channel)) / 255;
        };
        return Rgba{level(0), level(1), level(2), level(3)};
    });
}

Pixels confetti(Size size, int seed) {
    const Pixels colors = translucent_confetti(size, seed);
    return Pixels::of(size, [&](int x, int y) {
        Rgba color = colors.at(x, y);
        color.a = 1;
        return color;
    });
}

Pixels ramps(Size size) {
    const Pixels exact = Pixels::of(size, [&](int x, int y) {
        const double across = (x + 0.5) / size.width;
        const double down = (y + 0.5) / size.height;
        return Rgba{across, down, 1 - (across + down) / 2};
    });
    return Pixels(exact.to_image());
}

}  // namespace retrofx::test
