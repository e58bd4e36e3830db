// libwebp encodes each patch, and this file writes the container. libwebp's own animation encoder
// keeps the whole file in memory, and encodes every frame several times on one thread.

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include <fmt/core.h>
#include <webp/encode.h>

#include "base/error.h"
#include "io/bytes.h"
#include "io/commit.h"
#include "media/write/animation_sink.h"
#include "media/write/formats.h"

namespace retrofx::media {
namespace {

constexpr std::size_t kPaletteColors = 256;
constexpr std::int64_t kMaxBytes = 0xfffffffe;
constexpr std::size_t kFileHeaderBytes = 12;
constexpr std::size_t kVp8xChunkBytes = 18;

std::string little(std::int64_t number, std::size_t count) {
    return bytes_of(static_cast<std::uint32_t>(number), count, Endian::Little);
}

/// The data must be of even length.
std::string chunk(const char* name, const std::string& data) {
    return name + little(std::ssize(data), 4) + data;
}

std::string size_fields(Size size) {
    return little(size.width - 1, 3) + little(size.height - 1, 3);
}

bool fits_a_palette(const Image& pixels) {
    std::unordered_set<std::uint32_t> colors;
    std::uint32_t last = 0;
    for (const std::uint32_t pixel :
         std::span(pixels.row<std::uint32_t>(0), pixels.size().area())) {
        if (pixel == last || pixel >> 24U == 0) continue;
        colors.insert(last = pixel);
        if (colors.size() >= kPaletteColors) return false;
    }
    return true;
}

/// Returns the image's chunks, without the RIFF header and the VP8X chunk.
std::string encode(const Image& pixels, const WebPConfig& config) {
    WebPPicture picture;
    expect(WebPPictureInit(&picture) != 0, "the libwebp that retrofx was built with");
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> file_owner(
        &file, WebPMemoryWriterClear);

    picture.use_argb = 1;
    picture.width = pixels.size().width;
    picture.height = pixels.size().height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file;
    if (WebPPictureImportRGBA(&picture, pixels.row(0), static_cast<int>(pixels.row_bytes())) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw WorkError(
            fmt::format("libwebp cannot encode a frame of {} (its error {}); try a "
                        "smaller --size",
                        to_string(pixels.size()), static_cast<int>(picture.error_code)));
    }
    std::string_view chunks(reinterpret_cast<const char*>(file.mem), file.size);
    chunks.remove_prefix(kFileHeaderBytes);
    if (chunks.starts_with("VP8X")) chunks.remove_prefix(kVp8xChunkBytes);
    return std::string(chunks);
}

class Webp final : public AnimationContainer {
public:
    Webp(std::string name, const SinkSettings& settings)
        : name_(std::move(name)),
          size_(settings.size),
          plays_(settings.plays),
          quality_(settings.quality.value_or(kDefaultQuality)) {
        constexpr std::array<int, kSpeeds.size()> kLossyMethods{0, 1, 2, 3, 4, 4, 5, 6, 6};
        constexpr std::array<int, kSpeeds.size()> kLosslessLevels{0, 1, 1, 2, 3, 5, 6, 7, 8};
        const std::size_t effort = effort_of(settings);
        expect(WebPConfigInit(&lossy_) != 0 && WebPConfigInit(&lossless_) != 0 &&
                   WebPConfigLosslessPreset(&lossless_, kLosslessLevels[effort]) != 0,
               "the libwebp that retrofx was built with");
        lossy_.quality = static_cast<float>(quality_);
        lossy_.method = kLossyMethods[effort];
        lossy_.use_sharp_yuv = 1;
    }

    double tolerance() const override { return (100 - quality_) / 20; }

    std::string header(const Totals& totals) const override {
        if (totals.bytes > kMaxBytes) fail_to_write(name_, "a WebP holds at most 4 GB");
        constexpr int kAnimated = 0x02;
        constexpr int kAlphaFlag = 0x10;
        constexpr int kTransparentBackground = 0;
        return "RIFF" + little(totals.bytes - 8, 4) + "WEBP" +
               chunk("VP8X", little(kAnimated + (totals.has_alpha ? kAlphaFlag : 0), 4) +
                                 size_fields(size_)) +
               chunk("ANIM", little(kTransparentBackground, 4) + little(plays_, 2));
    }

    std::string compress(const Image& pixels) const override {
        if (quality_ >= 100) return encode(pixels, lossless_);
        std::string lossy = encode(pixels, lossy_);
        if (!fits_a_palette(pixels)) return lossy;
        // Pixel art is usually smaller when encoded losslessly.
        std::string exact = encode(pixels, lossless_);
        return exact.size() <= lossy.size() ? exact : lossy;
    }

    std::string frame(const EncodedPatch& patch, std::int64_t /*index*/,
                      std::int64_t delay_ms) const override {
        constexpr int kReplaces = 0x02;
        return chunk("ANMF", little(patch.at.x / 2, 3) + little(patch.at.y / 2, 3) +
                                 size_fields(patch.size) + little(delay_ms, 3) +
                                 little(patch.is_overlay ? 0 : kReplaces, 1) + patch.bytes);
    }

private:
    std::string name_;
    Size size_;
    int plays_;
    double quality_;
    WebPConfig lossy_{};
    WebPConfig lossless_{};
};

std::unique_ptr<FrameSink> open_webp_sink(const std::string& name, const SinkSettings& settings) {
    if (std::max(settings.size.width, settings.size.height) > WEBP_MAX_DIMENSION) {
        throw InputError(fmt::format("{} would be {}, and a WebP has at most {} pixels a side",
                                     quote(name), to_string(settings.size), WEBP_MAX_DIMENSION));
    }
    return open_animation_sink(name, settings, std::make_unique<Webp>(name, settings));
}

}  // namespace

Format webp_format() {
    return {
        .name = "webp",
        .title = "WebP",
        .extension = ".webp",
        .kind = FormatKind::AnimatedImage,
        .open = open_webp_sink,
        .has_quality = true,
        .has_speed = true,
        .page_use = PageUse::IfAnimated,
        .stored_fps = animation_fps,
        .codec_model = CodecModel{.bytes_per_pixel = 0.2,
                                  .area_power = 0.8,
                                  .rate_power = 0.9,
                                  .log_bytes = {-2.3, -1.3, -0.8, -0.5, 0, 0.5, 1.4, 2.6},
                                  .smears_below = 40,
                                  .points_per_grade = 35},
        .preview = Preview::Image,
    };
}

}  // namespace retrofx::media
