#include "media/unread_kind.h"

#include <array>

#include <fmt/core.h>

#include "media/bytes.h"
#include "media/demuxer.h"

namespace retrofx::media {
namespace {

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view name;
};

// libav opens HEIC as an MP4, and from version 7 would show one tile of the photo.
constexpr std::array<Signature, 10> kPictures{{
    {4, "ftypheic", "HEIC"},
    {4, "ftypheix", "HEIC"},
    {4, "JXL ", "JPEG XL"},
    {0, "8BPS", "Photoshop"},
    {0, "gimp xcf", "GIMP"},
    {0, "v/1\x01", "OpenEXR"},
    {0, "DDS |", "DDS"},
    {0, "%PDF", "PDF"},
    {0, "<svg", "SVG"},
    {0, "<?xml", "SVG or other XML"},
}};

}  // namespace

void refuse_unread_kind(const InputFile& file) {
    const std::string head = read_part(file, 0, 32);
    if (head.empty()) refuse(file, "it is empty");
    if (head.starts_with("version https://git-lfs")) {
        refuse(file, "it is only a Git LFS pointer; fetch the file with `git lfs pull`");
    }
    for (const Signature& each : kPictures) {
        if (bytes_at(head, each.offset, each.bytes.size()) != each.bytes) continue;
        refuse(file, fmt::format("{} files are not read; export it as PNG or JPEG", each.name));
    }
}

}  // namespace retrofx::media
