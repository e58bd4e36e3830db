// The widget "image".

#include <algorithm>
#include <cmath>

#include "effects/sources/panel/widget.h"
#include "media/read/image/still.h"

namespace retrofx::effects::panel {
namespace {

/// Reads how much of a line each pixel has. Lines are what is opaque, if the image has any
/// transparency, and otherwise what differs from its top left corner.
class LineArt {
public:
    explicit LineArt(Image image) : image_(std::move(image)), is_opaque_(is_opaque(image_)) {}

    Size size() const { return image_.size(); }

    double at(int x, int y) const {
        if (!is_opaque_) return channel(x, y, 3);
        double difference = 0;
        for (int i = 0; i < 3; ++i)
            difference = std::max(difference, std::abs(channel(x, y, i) - channel(0, 0, i)));
        return difference;
    }

    /// The mean over a square, in the image's pixels.
    double around(Vec2 centre, double side) const {
        const auto span = [&](double middle, int count) {
            const int first =
                std::clamp(static_cast<int>(side > 1 ? middle - side / 2 : middle), 0, count - 1);
            return std::pair{
                first, std::clamp(first + static_cast<int>(std::lround(side)), first + 1, count)};
        };
        const auto [left, right] = span(centre.x, size().width);
        const auto [top, bottom] = span(centre.y, size().height);
        double sum = 0;
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) sum += at(x, y);
        }
        return sum / (right - left) / (bottom - top);
    }

private:
    double channel(int x, int y, int index) const {
        if (image_.format() == PixelFormat::Rgba16)
            return image_.row<std::uint16_t>(y)[4 * x + index] / 65535.0;
        return image_.row(y)[4 * x + index] / 255.0;
    }

    Image image_;
    bool is_opaque_;
};

void draw_image(const Widget& widget) {
    const param::Setting& path = widget["path"];
    const LineArt art(path.location.blame([&] { return media::read_still(path.path()); }));
    const Vec2 own = to_vec2(art.size());
    const double scale = std::min(widget.box.size.x / own.x, widget.box.size.y / own.y);
    const Box box = widget.box.inset((widget.box.size - own * scale) * 0.5).snapped();
    // Shrinking thins the lines, so they are strengthened to stay visible.
    const double gain = std::clamp(1 / scale, 1.0, 3.0);
    const auto shape = [&](Vec2 at) {
        const Vec2 place = at - box.corner;
        return Dab{std::min(gain * art.around(place * (1 / scale), 1 / scale), 1.0),
                   place.y / box.size.y};
    };
    widget.painter.shade(box, still(0.45), shape);
    widget.painter.shade(box, widget.ink, shape);
}

}  // namespace

WidgetSpec image_widget() {
    return {
        .name = "image",
        .summary = "Your own line art, which is drawn from the top down.",
        .shape = 1.3,
        .params = {param::path(
                       "path",
                       "A picture of lines on a transparent or plain background, of any colours.")
                       .required()},
        .draw = draw_image};
}

}  // namespace retrofx::effects::panel
