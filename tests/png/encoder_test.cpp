#include "png/encoder.h"

#include <cmath>

#include <libdeflate.h>

#include "io/pending_file.h"
#include "media/write/sink_fixture.h"
#include "png/huffman.h"
#include "png/quick_deflate.h"
#include "support/catch.h"

namespace retrofx::png {
namespace {

using namespace test;
using Bytes = std::vector<std::uint8_t>;

/// Checks that libdeflate reads the stream back, and returns its size.
std::size_t packed_size(const Bytes& bytes) {
    const std::string packed = quickly_deflated(bytes);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> reader(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Bytes unpacked(bytes.size());
    const libdeflate_result result = libdeflate_zlib_decompress(
        reader.get(), packed.data(), packed.size(), unpacked.data(), unpacked.size(), nullptr);
    REQUIRE((result == LIBDEFLATE_SUCCESS && unpacked == bytes));
    return packed.size();
}

Bytes random_bytes(std::size_t count, int kinds, Seed seed = 1) {
    Bytes bytes(count);
    for (std::size_t i = 0; i < count; ++i) {
        bytes[i] = static_cast<std::uint8_t>(hash(seed, i) % kinds);
    }
    return bytes;
}

TEST_CASE("quick deflate keeps runs and noise of every short length") {
    for (std::size_t count = 1; count < 540; ++count) {
        CAPTURE(count);
        for (const int kinds : {1, 2, 256}) packed_size(random_bytes(count, kinds, count));
    }
}

TEST_CASE("quick deflate comes close to the entropy of noise, over several blocks") {
    constexpr std::size_t kCount = 300'001;
    CHECK(packed_size(random_bytes(kCount, 16)) < kCount / 2 + kCount / 50);
    CHECK(packed_size(random_bytes(kCount, 256)) < kCount + kCount / 200);
    CHECK(packed_size(random_bytes(kCount, 1)) < kCount / 500);
}

TEST_CASE("quick deflate copies from as far back as its window, and no further") {
    const std::size_t period = GENERATE(1, 3, 257, 4097, 32768, 32769, 65536);
    CAPTURE(period);
    Bytes bytes = random_bytes(period, 256);
    while (bytes.size() < 200'000) bytes.push_back(bytes[bytes.size() - period]);
    CHECK((packed_size(bytes) < bytes.size() / 2) == (period <= 32768));
}

TEST_CASE("quick deflate keeps seeded mixtures of copies, runs and noise") {
    for (Seed seed = 0; seed < 12; ++seed) {
        Bytes bytes;
        for (int piece = 0; piece < 400; ++piece) {
            const auto pick = [&](int what, std::size_t count) {
                return 1 + hash(seed, piece, what) % count;
            };
            const Bytes fresh = random_bytes(pick(0, 1U << pick(1, 11)), 3 << seed % 7, piece);
            bytes.insert(bytes.end(), fresh.begin(), fresh.end());
            const std::size_t back =
                pick(2, std::min<std::size_t>(bytes.size(), 1U << pick(3, 16)));
            for (std::size_t left = pick(4, 600); left > 0; --left) {
                bytes.push_back(bytes[bytes.size() - back]);
            }
        }
        CAPTURE(seed);
        packed_size(bytes);
    }
}

TEST_CASE("Huffman codes stay complete and within their length, however uneven the counts") {
    std::vector<std::uint32_t> counts{0, 1, 1};
    while (counts.size() < 30) counts.push_back(counts.back() + counts[counts.size() - 2]);
    const std::vector<Bits> codes = huffman_codes(counts, 14);
    CHECK(codes.front().count == 0);
    double covered = 0;
    for (const Bits& code : std::span(codes).subspan(1)) {
        CHECK(code.count <= 14);
        covered += std::pow(0.5, code.count);
    }
    CHECK(covered == 1);
}

TEST_CASE("a PNG of a soft picture or of flat art is exact, and no larger than FFmpeg's") {
    const Scratch scratch;
    const bool opaque = GENERATE(true, false);
    const bool is_soft = GENERATE(true, false);
    CAPTURE(opaque, is_soft);
    const ImagePtr picture = painted({333, 530}, [&](int x, int y) {
        const auto level = [&](int channel) {
            const auto tile = hash(Seed{1}, hash(Seed{2}, x / 3, y / 3) % 12, channel);
            const auto grain = static_cast<int>(hash(Seed{3}, x, y, channel) % 4);
            const auto wave = static_cast<int>(120 * std::sin(0.03 * x * channel + 0.02 * y));
            return static_cast<std::uint8_t>(is_soft ? 128 + wave + grain : tile);
        };
        return Rgba{level(0), level(1), level(2), opaque ? std::uint8_t{255} : level(3)};
    });
    const std::string png = png::encode(*picture);
    write_file("a.png", png);
    CHECK(worst_difference(decode_rgba("-i a.png"), bytes_of(*picture)) == 0);
    CHECK(png.size() <= ffmpeg("-i a.png -c:v png -pred none -f image2pipe -").size());
}

}  // namespace
}  // namespace retrofx::png
