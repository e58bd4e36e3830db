#pragma once

// Builds PNG chunks and ICC profiles byte by byte, independently of the libraries that read them.

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace retrofx::test {

inline std::string big_endian(std::size_t number, int count = 4) {
    std::string bytes;
    while (count-- > 0) bytes += static_cast<char>(number >> (8 * count));
    return bytes;
}

inline std::string png_chunk(const std::string& name, const std::string& data) {
    std::uint32_t crc = 0xffffffff;
    for (const unsigned char byte : name + data) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xedb88320 : 0);
    }
    return big_endian(data.size()) + name + data + big_endian(~crc);
}

/// The profile is stored in one zlib block, uncompressed.
inline std::string iccp_chunk(const std::string& icc) {
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const unsigned char byte : icc) {
        low = (low + byte) % 65521;
        high = (high + low) % 65521;
    }
    const std::string length{static_cast<char>(icc.size()), static_cast<char>(icc.size() >> 8U)};
    const std::string check{static_cast<char>(~length[0]), static_cast<char>(~length[1])};
    return png_chunk("iCCP", std::string("p\0\0\x78\1\1", 6) + length + check + icc +
                                 big_endian(high << 16U | low));
}

/// Puts chunks directly after a PNG's header.
inline std::string with_chunks(std::string png, const std::string& chunks) {
    return png.insert(33, chunks);
}

inline std::string icc_numbers(const std::vector<double>& numbers) {
    std::string bytes;
    for (const double each : numbers) bytes += big_endian(std::lround(each * 65536));
    return bytes;
}

inline std::string icc_type(const std::string& name) {
    return name + std::string(4, '\0');
}

inline std::string icc_profile(const std::string& class_and_spaces,
                               const std::vector<std::pair<std::string, std::string>>& tags) {
    std::string table = big_endian(tags.size());
    std::string data;
    const std::size_t data_at = 132 + 12 * tags.size();
    for (const auto& [name, value] : tags) {
        table += name + big_endian(data_at + data.size()) + big_endian(value.size());
        data += value + std::string((4 - value.size() % 4) % 4, '\0');
    }
    std::string header = big_endian(data_at + data.size()) + big_endian(0) +
                         big_endian(0x02400000) + class_and_spaces + std::string(12, '\0') +
                         "acsp" + std::string(28, '\0') + icc_numbers({0.9642, 1, 0.8249});
    header.resize(128);
    return header + table + data;
}

/// Builds a profile with the sRGB curve. `xyz` holds the red, green and blue primaries, adapted to
/// D50.
inline std::string rgb_icc(const std::array<double, 9>& xyz) {
    const std::string curve = icc_type("para") + big_endian(3U << 16U) +
                              icc_numbers({2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
    const auto column = [&](int at) {
        return icc_type("XYZ ") + icc_numbers({xyz[at], xyz[at + 1], xyz[at + 2]});
    };
    return icc_profile("mntrRGB XYZ ",
                       {{"wtpt", icc_type("XYZ ") + icc_numbers({0.9642, 1, 0.8249})},
                        {"rXYZ", column(0)},
                        {"gXYZ", column(3)},
                        {"bXYZ", column(6)},
                        {"rTRC", curve},
                        {"gTRC", curve},
                        {"bTRC", curve}});
}

inline std::string display_p3_icc() {
    return rgb_icc(
        {0.51512, 0.2412, -0.00105, 0.29198, 0.69225, 0.04189, 0.1571, 0.06657, 0.78407});
}

}  // namespace retrofx::test
