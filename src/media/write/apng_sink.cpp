#include <algorithm>

#include "io/bytes.h"
#include "media/av/libav.h"
#include "media/write/animation_sink.h"
#include "media/write/formats.h"
#include "png/encoder.h"

namespace retrofx::media {
namespace {

std::string big(std::int64_t number, std::size_t count) {
    return bytes_of(static_cast<std::uint32_t>(number), count, Endian::Big);
}

/// Even an opaque clip has an alpha channel. It costs 10% when every pixel changes, but lets a
/// patch omit the pixels between two changed regions.
constexpr bool kHasAlpha = true;

Image without_hidden_colors(const Image& pixels) {
    Image shown(pixels.size());
    std::transform(pixels.row<std::uint32_t>(0), pixels.row<std::uint32_t>(pixels.size().height),
                   shown.row<std::uint32_t>(0),
                   [](std::uint32_t pixel) { return pixel >> 24U == 0 ? 0 : pixel; });
    return shown;
}

class Apng final : public AnimationContainer {
public:
    explicit Apng(const SinkSettings& settings)
        : size_(settings.size), plays_(settings.plays), effort_(effort_of(settings)) {}

    std::string header(const Totals& totals) const override {
        return png::header(size_, kHasAlpha) +
               png::chunk("acTL", big(totals.frames, 4) + big(plays_, 4));
    }

    std::string compress(const Image& pixels) const override {
        return png::image_data(without_hidden_colors(pixels), kHasAlpha, effort_);
    }

    std::string frame(const EncodedPatch& patch, std::int64_t index,
                      std::int64_t delay_ms) const override {
        constexpr int kStaysOnScreen = 0;
        AVRational delay{};
        av_reduce(&delay.num, &delay.den, delay_ms, 1000, 0xffff);
        // fcTL and fdAT chunks share one sequence number. The first frame's pixels are in an IDAT
        // chunk, which has none.
        const std::string control =
            png::chunk("fcTL", big(index == 0 ? 0 : 2 * index - 1, 4) + big(patch.size.width, 4) +
                                   big(patch.size.height, 4) + big(patch.at.x, 4) +
                                   big(patch.at.y, 4) + big(delay.num, 2) + big(delay.den, 2) +
                                   big(kStaysOnScreen, 1) + big(patch.is_overlay ? 1 : 0, 1));
        return control + (index == 0 ? png::chunk("IDAT", patch.bytes)
                                     : png::chunk("fdAT", big(2 * index, 4) + patch.bytes));
    }

    std::string trailer() const override { return png::chunk("IEND", ""); }

private:
    Size size_;
    int plays_;
    std::size_t effort_;
};

std::unique_ptr<FrameSink> open_apng_sink(const std::string& name, const SinkSettings& settings) {
    return open_animation_sink(name, settings, std::make_unique<Apng>(settings));
}

}  // namespace

Format apng_format() {
    return {
        .name = "apng",
        .title = "APNG",
        .extension = ".apng",
        .kind = FormatKind::AnimatedImage,
        .open = open_apng_sink,
        .has_speed = true,
        .is_lossless = true,
        .stored_fps = animation_fps,
        .codec_model = CodecModel{.bytes_per_pixel = 1},
        .preview = Preview::Image,
    };
}

}  // namespace retrofx::media
