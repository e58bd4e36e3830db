#include "tiled/cells.h"

#include <charconv>
#include <memory>
#include <new>

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>

#include "io/bytes.h"
#include "media/base64.h"
#include "tiled/document.h"

namespace retrofx::tiled {
namespace {

std::vector<Cell> parse_csv(const json::Value& data) {
    std::vector<Cell> cells;
    const char* const end = data.text().data() + data.text().size();
    for (const char* at = data.text().data(); at != end;) {
        if (*at == ',' || (*at >= 0 && *at <= ' ')) {
            ++at;
            continue;
        }
        const auto [next, error] = std::from_chars(at, end, cells.emplace_back());
        if (error != std::errc()) {
            data.location.fail(fmt::format("cell {} is not a tile's ID: {}", cells.size(),
                                           quote(std::string_view(at, end).substr(0, 12))));
        }
        // Some JSON writers, such as Godot's, put ".0" after every whole number.
        at = next + (std::string_view(next, end).starts_with(".0") ? 2 : 0);
    }
    return cells;
}

/// Unpacks into a buffer of the expected size, so that the data cannot make it grow.
std::string unpacked(const std::string& packed, const json::Value& method, std::size_t size) {
    std::string bytes(size, '\0');
    bool is_whole = false;
    if (method.text() == "zstd") {
        is_whole = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size;
    } else if (method.text() == "zlib" || method.text() == "gzip") {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        const auto inflate =
            method.text() == "zlib" ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
        is_whole = inflate(inflater.get(), packed.data(), packed.size(), bytes.data(), size,
                           nullptr) == LIBDEFLATE_SUCCESS;
    } else {
        method.fail_expecting("the compression", R"("zlib", "gzip" or "zstd")");
    }
    if (!is_whole) {
        method.location.fail(fmt::format("this {} data is damaged, or does not hold {} cells",
                                         method.text(), size / sizeof(Cell)));
    }
    return bytes;
}

std::vector<Cell> parse_base64(const json::Value& layer, const json::Value& data,
                               std::size_t count) {
    std::optional<std::string> bytes = media::decode_base64(data.text());
    if (!bytes) data.location.fail("this data is not valid Base64");
    if (!text_of(layer, "compression").empty())
        bytes = unpacked(*bytes, *layer.find("compression"), count * sizeof(Cell));
    std::vector<Cell> cells(bytes->size() / sizeof(Cell));
    for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = number_at(*bytes, i * sizeof(Cell), sizeof(Cell), Endian::Little);
    return cells;
}

}  // namespace

std::vector<Cell> decode_cells(const json::Value& layer, const json::Value& chunk,
                               std::size_t count) {
    const json::Value* data = chunk.find("data");
    if (data == nullptr) return std::vector<Cell>(count);
    if (!data->is_text()) data->fail_expecting(R"("data")", "Base64 text, or a list of tiles' IDs");
    const std::string encoding = text_of(layer, "encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64")
        layer.find("encoding")->fail_expecting("the encoding", R"("csv" or "base64")");
    std::vector<Cell> cells =
        encoding == "base64" ? parse_base64(layer, *data, count) : parse_csv(*data);
    if (cells.size() != count)
        data->location.fail(fmt::format("this data has {} cells, but its width and height make {}",
                                        cells.size(), count));
    return cells;
}

}  // namespace retrofx::tiled
