#include "media/read/sei_orientation.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes.h"

namespace retrofx::media {
namespace {

using namespace std::string_view_literals;

std::string_view view_of(const std::uint8_t* data, int size) {
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

/// MP4 and Matroska put a length before each NAL unit, and transport streams a start code.
std::vector<std::string_view> nal_units(std::string_view data, const AVCodecParameters& codec) {
    const std::string_view setup = view_of(codec.extradata, codec.extradata_size);
    std::vector<std::string_view> units;
    if (setup.starts_with('\1')) {
        const std::size_t field = codec.codec_id == AV_CODEC_ID_HEVC ? 21 : 4;
        const std::size_t prefix = (number_at(setup, field, 1, Endian::Big) & 3U) + 1;
        for (std::size_t at = 0; at < data.size(); at += prefix + units.back().size()) {
            units.push_back(bytes_at(data, at + prefix, number_at(data, at, prefix, Endian::Big)));
        }
        return units;
    }
    constexpr std::string_view kStartCode = "\0\0\1"sv;
    for (std::size_t at = data.find(kStartCode); at != std::string_view::npos;) {
        const std::size_t start = at + kStartCode.size();
        at = data.find(kStartCode, start);
        units.push_back(data.substr(start, at - start));
    }
    return units;
}

std::string without_emulation_prevention(std::string_view escaped) {
    std::string bytes;
    for (std::size_t i = 0; i < escaped.size(); ++i) {
        if (i < 2 || escaped.substr(i - 2, 3) != "\0\0\3"sv) bytes += escaped[i];
    }
    return bytes;
}

/// The payload's bits are: cancel, horizontal flip, vertical flip, then a 16-bit anticlockwise
/// rotation that applies after the flips.
Orientation from_payload(std::uint32_t bits) {
    if ((bits >> 23U) != 0) return {};
    const bool flip_x = (bits >> 22U & 1U) != 0;
    const bool flip_y = (bits >> 21U & 1U) != 0;
    const auto quarter_turns = static_cast<int>(((bits >> 5U & 0xffffU) + 0x2000U) >> 14U);
    Orientation result = turned_anticlockwise(quarter_turns);
    result.flip_x = result.flip_x != (result.transpose ? flip_y : flip_x);
    result.flip_y = result.flip_y != (result.transpose ? flip_x : flip_y);
    return result;
}

std::optional<Orientation> find_in_messages(std::string_view messages) {
    constexpr std::size_t kDisplayOrientation = 47;
    std::size_t at = 0;
    const auto read_number = [&] {
        std::size_t sum = 0;
        for (std::uint32_t byte = 0xff; byte == 0xff; sum += byte) {
            byte = number_at(messages, at++, 1, Endian::Big);
        }
        return sum;
    };
    while (at < messages.size()) {
        const std::size_t type = read_number();
        const std::size_t length = read_number();
        if (type == kDisplayOrientation) {
            return from_payload(number_at(messages, at, 3, Endian::Big));
        }
        at += length;
    }
    return std::nullopt;
}

}  // namespace

Orientation sei_orientation(const AVPacket& packet, const AVCodecParameters& codec) {
    constexpr std::uint32_t kH264Sei = 6, kHevcPrefixSei = 39;
    const bool is_hevc = codec.codec_id == AV_CODEC_ID_HEVC;
    for (const std::string_view unit : nal_units(view_of(packet.data, packet.size), codec)) {
        const std::uint32_t header = number_at(unit, 0, 1, Endian::Big);
        if (is_hevc ? header >> 1U != kHevcPrefixSei : (header & 31U) != kH264Sei) continue;
        const std::string_view messages = bytes_at(unit, is_hevc ? 2 : 1, unit.size());
        if (const auto found = find_in_messages(without_emulation_prevention(messages))) {
            return *found;
        }
    }
    return {};
}

}  // namespace retrofx::media
