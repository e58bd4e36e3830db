#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include <jxl/decode_cxx.h>
#include <jxl/resizable_parallel_runner_cxx.h>
#include <jxl/version.h>

#include "base/interrupt.h"
#include "media/av/demuxer.h"
#include "media/read/image/image_decoder.h"
#include "media/read/image/still_header.h"

namespace retrofx::media {
namespace {

/// Calls one of libjxl's queries about the decoded pixels' colour space.
template <typename Query, typename... Results>
JxlDecoderStatus query_color(Query query, const JxlDecoder* decoder, Results... results) {
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
    return query(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA, results...);
#else
    return query(decoder, JXL_COLOR_PROFILE_TARGET_DATA, results...);
#endif
}

class JpegXlDecoder final : public ImageDecoder {
public:
    explicit JpegXlDecoder(const InputFile& file) : file_(file), bytes_(read_still_bytes(file)) {
        // Without a request for pixels, libjxl reads only the headers.
        restart(JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME);
        advance_to(JXL_DEC_BASIC_INFO);
        read_basic_info();
        advance_to(JXL_DEC_COLOR_ENCODING);
        choose_color_space();
        info_.profile = read_profile();
        for (JxlFrameHeader header{}; header.is_last == JXL_FALSE;) {
            advance_to(JXL_DEC_FRAME);
            check(JxlDecoderGetFrameHeader(decoder_.get(), &header));
            const JxlAnimationHeader& rate = basic_.animation;
            info_.delays.push_back(1.0 * header.duration * rate.tps_denominator /
                                   std::max(rate.tps_numerator, 1U));
        }
    }

    Image frame(std::size_t index) override {
        if (index < next_index_) {
            restart(JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
            advance_to(JXL_DEC_COLOR_ENCODING);
            choose_color_space();
            next_index_ = 0;
        }
        const bool is_deep = basic_.bits_per_sample > 8;
        Image image(info_.size, is_deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8);
        const JxlPixelFormat format{4, is_deep ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8,
                                    JXL_NATIVE_ENDIAN, 0};
        // A frame may be drawn over earlier ones, so those are decoded too.
        for (; next_index_ <= index; ++next_index_) {
            advance_to(JXL_DEC_NEED_IMAGE_OUT_BUFFER);
            check(JxlDecoderSetImageOutBuffer(decoder_.get(), &format, image.row(0),
                                              image.bytes().size()));
            advance_to(JXL_DEC_FULL_IMAGE);
        }
        return image;
    }

private:
    void check(JxlDecoderStatus status, JxlDecoderStatus expected = JXL_DEC_SUCCESS) const {
        if (status != expected) refuse(file_, "it is cut short or damaged");
    }

    void advance_to(JxlDecoderStatus event) {
        stop_if_interrupted();
        check(JxlDecoderProcessInput(decoder_.get()), event);
    }

    void restart(int events) {
        JxlDecoder* decoder = allocated(decoder_.get());
        JxlDecoderReset(decoder);
        check(JxlDecoderSubscribeEvents(decoder, events));
        check(JxlDecoderSetUnpremultiplyAlpha(decoder, JXL_TRUE));
        check(JxlDecoderSetParallelRunner(decoder, JxlResizableParallelRunner, threads_.get()));
        check(JxlDecoderSetInput(decoder, reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                 bytes_.size()));
    }

    /// libjxl applies the orientation itself, to the size as well.
    void read_basic_info() {
        check(JxlDecoderGetBasicInfo(decoder_.get(), &basic_));
        info_.size = {static_cast<int>(basic_.xsize), static_cast<int>(basic_.ysize)};
        check_size(file_, info_.size);
        info_.display_size = info_.size;
        info_.has_alpha = basic_.alpha_bits > 0;
        JxlResizableParallelRunnerSetThreads(
            threads_.get(),
            std::min(JxlResizableParallelRunnerSuggestThreads(basic_.xsize, basic_.ysize), 4U));
    }

    /// A lossy file is stored in XYB, which libjxl can convert to any space. HDR is left
    /// unconverted, to be tone-mapped like video.
    void choose_color_space() {
        if (basic_.uses_original_profile != JXL_FALSE || hdr_encoding()) return;
        const JxlColorEncoding srgb{
            .color_space =
                basic_.num_color_channels == 1 ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
            .white_point = JXL_WHITE_POINT_D65,
            .primaries = JXL_PRIMARIES_SRGB,
            .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
            .rendering_intent = JXL_RENDERING_INTENT_RELATIVE,
        };
        check(JxlDecoderSetPreferredColorProfile(decoder_.get(), &srgb));
    }

    std::optional<JxlColorEncoding> hdr_encoding() const {
        // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): libjxl fills it in.
        JxlColorEncoding encoding{};
        const bool is_hdr = query_color(JxlDecoderGetColorAsEncodedProfile, decoder_.get(),
                                        &encoding) == JXL_DEC_SUCCESS &&
                            (encoding.transfer_function == JXL_TRANSFER_FUNCTION_PQ ||
                             encoding.transfer_function == JXL_TRANSFER_FUNCTION_HLG);
        return is_hdr ? std::optional(encoding) : std::nullopt;
    }

    ColorProfile read_profile() const {
        if (const auto hdr = hdr_encoding()) {
            // libjxl numbers its transfer functions as CICP does.
            ColorProfile profile = cicp_profile(AVCOL_PRI_BT709, hdr->transfer_function);
            if (hdr->color_space == JXL_COLOR_SPACE_GRAY) return profile;
            profile.primaries = {hdr->white_point_xy[0],     hdr->white_point_xy[1],
                                 hdr->primaries_red_xy[0],   hdr->primaries_red_xy[1],
                                 hdr->primaries_green_xy[0], hdr->primaries_green_xy[1],
                                 hdr->primaries_blue_xy[0],  hdr->primaries_blue_xy[1]};
            return profile;
        }
        std::size_t length = 0;
        check(query_color(JxlDecoderGetICCProfileSize, decoder_.get(), &length));
        std::string icc(length, '\0');
        check(query_color(JxlDecoderGetColorAsICCProfile, decoder_.get(),
                          reinterpret_cast<std::uint8_t*>(icc.data()), length));
        return {.icc = icc};
    }

    const InputFile& file_;
    std::string bytes_;
    JxlResizableParallelRunnerPtr threads_ = JxlResizableParallelRunnerMake(nullptr);
    JxlDecoderPtr decoder_ = JxlDecoderMake(nullptr);
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): libjxl fills it in.
    JxlBasicInfo basic_{};
    std::size_t next_index_ = SIZE_MAX;  ///< At first, any frame needs a restart.
};

}  // namespace

std::unique_ptr<ImageDecoder> open_jpeg_xl(const InputFile& file) {
    return std::make_unique<JpegXlDecoder>(file);
}

}  // namespace retrofx::media
