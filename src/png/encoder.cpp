#include "png/encoder.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <vector>

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include "base/error.h"
#include "base/vectorised.h"
#include "io/bytes.h"

namespace retrofx::png {
namespace {

/// PNG's filter types. The specification calls Left "Sub" and Above "Up".
enum class Filter : std::uint8_t { None = 0, Left = 1, Above = 2, Paeth = 4 };

constexpr std::array kDeflateLevels{2, 3, 6, 6, 7, 8, 9, 10, 12};

std::string deflated(std::span<const std::uint8_t> bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto packed = std::make_unique_for_overwrite<char[]>(capacity);
    return {packed.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                   packed.get(), capacity)};
}

/// Compresses with ISA-L, which replaced a hand-written deflate and Huffman coder that was not
/// clearly faster. CPU ms and MB for Paeth-filtered 1080p frames, on one AMD EPYC core:
///
///                 plain        vhs          crt          flat pixel art
///   ISA-L 2       6.6   0.78   16   2.04    21   3.13    0.7   0.051
///   libdeflate 1  23    0.75   30   2.00    46   3.01    18    0.028
///   hand-written  11    0.70   35   1.92    18   3.50    1.7   0.025
std::string quickly_deflated(std::span<const std::uint8_t> bytes) {
    const auto stream = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> workspace(ISAL_DEF_LVL2_DEFAULT);
    // Incompressible data is stored, at 5 more bytes for each 64 kB block.
    const std::size_t capacity = bytes.size() + bytes.size() / 1024 + 1024;
    const auto packed = std::make_unique_for_overwrite<char[]>(capacity);

    isal_deflate_stateless_init(stream.get());
    stream->level = 2;
    stream->level_buf = workspace.data();
    stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = const_cast<std::uint8_t*>(bytes.data());  // ISA-L only reads it.
    stream->avail_in = static_cast<std::uint32_t>(bytes.size());
    stream->next_out = reinterpret_cast<std::uint8_t*>(packed.get());
    stream->avail_out = static_cast<std::uint32_t>(capacity);
    expect(isal_deflate_stateless(stream.get()) == COMP_OK, "a large enough deflate buffer");
    return {packed.get(), stream->total_out};
}

/// Copies a row as RGB or RGBA. `to` needs one spare byte.
void read_row(const Image& image, int y, std::size_t pixel_bytes, std::uint8_t* to) {
    const std::uint8_t* const from = image.row(y);
    const std::size_t width = image.size().width;
    if (pixel_bytes == 4) {
        std::memcpy(to, from, 4 * width);
        return;
    }
    // Copying four bytes is a single instruction; the next pixel overwrites the alpha.
    for (std::size_t x = 0; x < width; ++x) std::memcpy(to + 3 * x, from + 4 * x, 4);
}

/// The Paeth filter: subtracts whichever neighbour is nearest to left + above - corner.
RETROFX_VECTORISED void subtract_paeth(const std::uint8_t* own, const std::uint8_t* above,
                                       int pixel_bytes, int count, std::uint8_t* __restrict to) {
    const auto size = [](int number) {
        const auto narrow = static_cast<std::int16_t>(number);  // Doubles the SIMD lanes.
        return std::max(narrow, static_cast<std::int16_t>(-narrow));
    };
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        const std::uint8_t left = own[i - pixel_bytes];
        const std::uint8_t up = above[i];
        const std::uint8_t corner = above[i - pixel_bytes];
        const std::int16_t from_left = size(up - corner);
        const std::int16_t from_up = size(left - corner);
        const std::int16_t from_corner = size(left + up - 2 * corner);
        const std::uint8_t upper = from_up <= from_corner ? up : corner;
        const std::uint8_t nearest = from_left <= std::min(from_up, from_corner) ? left : upper;
        to[i] = static_cast<std::uint8_t>(own[i] - nearest);
    }
}

/// Filters an image into PNG scanlines, each led by its filter type, held as rows of a Gray8 image.
class Lines {
public:
    Lines(const Image& image, bool has_alpha)
        : image_(image),
          pixel_bytes_(has_alpha ? 4 : 3),
          row_bytes_(pixel_bytes_ * image.size().width) {
        expect(image.format() == PixelFormat::Rgba8, "an 8-bit image");
    }

    Image all(Filter filter) const {
        Image lines({row_bytes_ + 1, image_.size().height}, PixelFormat::Gray8);
        write(0, image_.size().height, filter, lines.row(0));
        return lines;
    }

    /// A few bands of rows, to try filters on.
    Image sample(Filter filter) const {
        constexpr int kBandRows = 6;
        constexpr int kMaxBands = 8;
        const int height = image_.size().height;
        const int rows = std::min(kBandRows, height);
        const int bands = std::clamp(height / (4 * kBandRows), 1, kMaxBands);
        Image lines({row_bytes_ + 1, bands * rows}, PixelFormat::Gray8);
        for (int band = 0; band < bands; ++band) {
            const int top = (height - rows) * (2 * band + 1) / (2 * bands);
            write(top, rows, filter, lines.row(band * rows));
        }
        return lines;
    }

private:
    void write(int top, int rows, Filter filter, std::uint8_t* to) const {
        // Each row has a zero pixel to its left, and the first row has a row of zeros above it.
        std::vector<std::uint8_t> row(pixel_bytes_ + row_bytes_ + 1);
        std::vector<std::uint8_t> last_row(row.size());
        for (int y = top; y < top + rows; ++y, to += row_bytes_) {
            std::uint8_t* const own = row.data() + pixel_bytes_;
            const std::uint8_t* const above = last_row.data() + pixel_bytes_;
            read_row(image_, y, pixel_bytes_, own);
            *to++ = static_cast<std::uint8_t>(filter);
            if (filter == Filter::Paeth) {
                subtract_paeth(own, above, pixel_bytes_, row_bytes_, to);
            } else {
                const std::uint8_t* const known = filter == Filter::Left ? row.data() : above;
                std::transform(own, own + row_bytes_, known, to, std::minus<std::uint8_t>());
            }
            if (filter != Filter::None) row.swap(last_row);
        }
    }

    const Image& image_;
    int pixel_bytes_;
    int row_bytes_;
};

/// Flat art compresses best unfiltered, CRT scanlines with Left, and smooth images with Paeth.
Filter best_filter(const Lines& lines, int level) {
    const auto cost = [&](Filter filter) {
        return std::pair(deflated(lines.sample(filter).bytes(), level).size(), filter);
    };
    return std::min(
               {cost(Filter::None), cost(Filter::Left), cost(Filter::Above), cost(Filter::Paeth)})
        .second;
}

/// Uses the fastest method that, on a sample, beats what most programs write: unfiltered rows at
/// zlib's default level.
std::string quick_pixels(const Lines& lines) {
    constexpr int kFastestLevel = 1;
    constexpr int kZlibDefaultLevel = 6;
    constexpr int kMatchingLevel = 8;  // libdeflate needs this level to match zlib on flat art.
    const std::size_t baseline =
        deflated(lines.sample(Filter::None).bytes(), kZlibDefaultLevel).size();

    const auto quick_cost = [&](Filter filter) {
        return std::pair(quickly_deflated(lines.sample(filter).bytes()).size(), filter);
    };
    const auto [cost, filter] = std::min(quick_cost(Filter::Paeth), quick_cost(Filter::Left));
    if (cost < baseline) return quickly_deflated(lines.all(filter).bytes());

    // ISA-L compresses the long runs of enlarged pixel art poorly.
    if (deflated(lines.sample(Filter::Paeth).bytes(), kFastestLevel).size() < baseline) {
        return deflated(lines.all(Filter::Paeth).bytes(), kFastestLevel);
    }
    return deflated(lines.all(best_filter(lines, kZlibDefaultLevel)).bytes(), kMatchingLevel);
}

}  // namespace

std::string encode(const Image& image, std::optional<std::size_t> effort) {
    const bool has_alpha = !is_opaque(image);
    const std::string pixels =
        effort ? image_data(image, has_alpha, *effort) : quick_pixels({image, has_alpha});
    return header(image.size(), has_alpha) + chunk("IDAT", pixels) + chunk("IEND", "");
}

std::string header(Size size, bool has_alpha) {
    constexpr char kBitsPerChannel = 8;
    constexpr char kRgb = 2;
    constexpr char kRgba = 6;
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", bytes_of(size.width, 4, Endian::Big) +
                             bytes_of(size.height, 4, Endian::Big) + kBitsPerChannel +
                             (has_alpha ? kRgba : kRgb) + std::string(3, '\0'));
}

std::string chunk(std::string_view name, std::string_view data) {
    std::string chunk = bytes_of(static_cast<std::uint32_t>(data.size()), 4, Endian::Big);
    chunk.reserve(data.size() + 12);
    chunk.append(name).append(data);
    chunk += bytes_of(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4), 4, Endian::Big);
    return chunk;
}

std::string image_data(const Image& image, bool has_alpha, std::size_t effort) {
    const Lines lines(image, has_alpha);
    const Filter filter = effort == 0 ? Filter::Above : best_filter(lines, 2);
    return deflated(lines.all(filter).bytes(), kDeflateLevels.at(effort));
}

}  // namespace retrofx::png
