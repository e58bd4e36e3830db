#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/input_file.h"

namespace retrofx {

enum class Endian { Little, Big };

/// Reads an unsigned integer of up to four bytes. Bytes past the end read as 0.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t count,
                               Endian endian) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = offset + (endian == Endian::Big ? i : count - 1 - i);
        number = number << 8U | (at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U);
    }
    return number;
}

/// Serialises the low `count` bytes of an integer, up to four.
inline std::string bytes_of(std::uint32_t number, std::size_t count, Endian endian) {
    std::string bytes(count, '\0');
    for (std::size_t i = 0; i < count; ++i) {
        bytes[endian == Endian::Big ? count - 1 - i : i] = static_cast<char>(number >> (8 * i));
    }
    return bytes;
}

/// Like substr(), but empty past the end.
inline std::string_view bytes_at(std::string_view bytes, std::size_t offset, std::size_t count) {
    return offset < bytes.size() ? bytes.substr(offset, count) : std::string_view();
}

/// Reads `count` bytes at `offset`, or fewer at the end of the file.
inline std::string read_part(const InputFile& file, std::int64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(file.read_at(offset, {reinterpret_cast<std::uint8_t*>(bytes.data()), count}));
    return bytes;
}

}  // namespace retrofx
