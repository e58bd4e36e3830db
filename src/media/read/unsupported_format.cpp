#include "media/read/unsupported_format.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include <fmt/core.h>

#include "io/bytes.h"
#include "media/av/demuxer.h"
#include "media/read/image/still_header.h"
#include "media/read/text_kind.h"

extern "C" {
#include <libavutil/avstring.h>
}

namespace retrofx::media {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = std::size_t{1} << 14U;
constexpr std::size_t kAnywhere = std::string_view::npos;

struct Kind {
    std::size_t offset;
    std::string_view signature;
    std::string_view message;  ///< Follows "it is".
    std::string_view advice;
};

constexpr std::string_view kExport = "export it as PNG or JPEG";
constexpr std::string_view kUnpack = "unpack it, and give a file or a folder of images from it";
constexpr std::string_view kUseFont = R"(give it as the "font" of a "text" or "terminal" source)";
constexpr std::string_view kUseText = R"(to show its words, put them in a "text" source)";
constexpr std::string_view kUseAsSource =
    "it can be a source, with no \"type\", or the input of -i";
constexpr std::string_view kUseSubtitles = "give it to --subtitles";
constexpr std::string_view kUsePalette =
    R"(apply it with the effect {"type": "palette", "colors": FILE})";
constexpr std::string_view kUseLut = R"(apply it with the effect {"type": "lut", "path": FILE})";
constexpr std::string_view kFetchItself = "if it came from a download, fetch the file itself";
constexpr std::string_view kUseListed = "give one of the files that it lists";
constexpr std::string_view kUseMedia = "give an image, a video or a folder of images";

// libav opens HEIF as an MP4, and from version 7 would show one tile of the photo.
constexpr Kind kBinaryKinds[] = {
    {4, "ftyphei", "a HEIC image, which is not supported", kExport},
    {4, "ftyphev", "a HEIC image, which is not supported", kExport},
    {4, "ftypmif1", "a HEIF image, which is not supported", kExport},
    {4, "ftypmsf1", "a HEIF image, which is not supported", kExport},
    {4, "ftypcrx ", "a camera's raw image, which is not supported", kExport},
    {4, "jP  ", "a JPEG 2000 image, which is not supported", kExport},
    {0, "8BPS", "a Photoshop document, which is not supported", kExport},
    {0, "gimp xcf", "a GIMP document, which is not supported", kExport},
    {38, "application/x-krita", "a Krita document, which is not supported", kExport},
    {38, "image/openraster", "an OpenRaster document, which is not supported", kExport},
    {0, "v/1\x01", "an OpenEXR image, which is not supported", kExport},
    {0, "#?RADIANCE", "a Radiance HDR image, which is not supported", kExport},
    {0, "DDS |", "a DDS texture, which is not supported", kExport},
    {0, "\xabKTX", "a KTX texture, which is not supported", kExport},
    {0, "GST2", "a texture that Godot imported", "give the image that it was made from"},
    {0, "II+\0"sv, "a BigTIFF image, which is not supported", kExport},
    {0, "MM\0+"sv, "a BigTIFF image, which is not supported", kExport},
    {0, "\0\0\1\0"sv, "a Windows icon, which is not supported", kExport},
    {0, "%PDF", "a PDF document, which is not supported", kExport},
    {4, "\xe0\xa5", "an Aseprite document, which is not supported",
     "export it with File > Export Sprite Sheet, or with `aseprite -b FILE --sheet sheet.png "
     "--data sheet.json --list-tags`, and give the JSON file"},
    {0, "BLENDER", "a Blender scene", "render it to images or a video first"},
    {0, "glTF", "a glTF model", "render it to images or a video first"},
    {0, "\0\1\0\0\0"sv, "a TrueType font", kUseFont},
    {0, "OTTO\0"sv, "an OpenType font", kUseFont},
    {0, "ttcf\0"sv, "a font collection", kUseFont},
    {0, "wOFF", "a web font", kUseFont},
    {0, "wOF2", "a web font", kUseFont},
    {0, "\1fcp", "a bitmap font", kUseFont},
    {0, "PK\3\4", "a ZIP archive", kUnpack},
    {0, "\x1f\x8b", "a gzip archive", kUnpack},
    {0, "\xfd\x37zXZ", "an xz archive", kUnpack},
    {4, "1AY&SY", "a bzip2 archive", kUnpack},
    {0, "\x28\xb5\x2f\xfd", "a Zstandard archive", kUnpack},
    {0, "7z\xbc\xaf", "a 7-Zip archive", kUnpack},
    {0, "Rar!\x1a", "a RAR archive", kUnpack},
    {257, "ustar", "a tar archive", kUnpack},
    {0, "MThd\0"sv, "a MIDI score", "record it as WAV or FLAC"},
    {0, "\177ELF", "a program", kUseMedia},
    {0, "MZ\x90", "a program", kUseMedia},
};

/// The first that matches wins, so the general kinds are last.
constexpr Kind kTextKinds[] = {
    {0, "version https://git-lfs", "only a Git LFS pointer", "fetch the file with `git lfs pull`"},
    {0, "WEBVTT", "a WebVTT subtitle file", kUseSubtitles},
    {0, "[Script Info]", "a SubStation Alpha subtitle file", kUseText},
    {0, "#EXTM3U", "a playlist", kUseListed},
    {0, "ffconcat", "a playlist", kUseListed},
    {0, "GIMP Palette", "a palette", kUsePalette},
    {0, "JASC-PAL", "a palette", kUsePalette},
    {0, "STARTFONT", "a bitmap font", kUseFont},
    {kAnywhere, "LUT_3D_SIZE", "a colour lookup table", kUseLut},
    {kAnywhere, "LUT_1D_SIZE", "a colour lookup table", kUseLut},
    {kAnywhere, "<html", "a web page", kFetchItself},
    {kAnywhere, "<HTML", "a web page", kFetchItself},
    {kAnywhere, "<svg", "an SVG image, which is not supported", kExport},
    {kAnywhere, "<tileset ", "a Tiled tileset", "give the image that it names"},
    {kAnywhere, "<TextureAtlas", "a sprite atlas in XML, which is not supported",
     "export it as JSON"},
    {0, "<", "an XML file", kUseMedia},
};

[[noreturn]] void refuse_as(const InputFile& file, std::string_view kind, std::string_view advice) {
    refuse(file, fmt::format("it is {}; {}", kind, advice));
}

void refuse_listed(const InputFile& file, std::string_view head, std::span<const Kind> kinds) {
    for (const Kind& kind : kinds) {
        const bool matches =
            kind.offset == kAnywhere
                ? head.find(kind.signature) != std::string_view::npos
                : bytes_at(head, kind.offset, kind.signature.size()) == kind.signature;
        if (matches) refuse_as(file, kind.message, kind.advice);
    }
}

/// The format that FFmpeg's probe detects with some confidence, or null.
const AVInputFormat* probe_format(const InputFile& file) {
    silence_libav();
    std::string head = read_part(file, 0, kHeadBytes);
    const auto length = static_cast<int>(head.size());
    head.append(AVPROBE_PADDING_SIZE, '\0');
    const AVProbeData data{"", reinterpret_cast<unsigned char*>(head.data()), length};
    int score = AVPROBE_SCORE_STREAM_RETRY - 1;
    return av_probe_input_format2(&data, 1, &score);
}

bool is_supported_container(const AVInputFormat* format) {
    if (format == nullptr) return false;
    const std::string names = format->name;
    return av_match_name(names.substr(0, names.find(',')).c_str(), kContainers) != 0;
}

[[noreturn]] void refuse_other_format(const InputFile& file, const AVInputFormat* format) {
    if (format == nullptr) {
        refuse(file, "its content is not an image, a video or audio in a supported format");
    }
    // FFmpeg names its readers of still images as in "pcx_pipe".
    const std::string_view name = format->name;
    if (name.ends_with("_pipe")) {
        refuse_as(file,
                  fmt::format("an image in the format {}, which is not supported",
                              name.substr(0, name.find('_'))),
                  kExport);
    }
    refuse_as(file,
              fmt::format("in the format \"{}\", which is not supported",
                          format->long_name != nullptr ? format->long_name : name),
              "convert it, as in `ffmpeg -i FILE converted.mkv`");
}

}  // namespace

void refuse_image_stream(const InputFile& file) {
    constexpr std::size_t kSearchedBytes = std::size_t{64} << 20U;
    if (!still_kind(file)) return;
    const std::string bytes = read_part(file, 0, kSearchedBytes);
    for (const std::string end : {"IEND\xae\x42\x60\x82", "\xff\xd9"}) {
        if (bytes.find(end + bytes.substr(0, 20)) != std::string::npos)
            refuse_as(file, "a stream of images with no frame rate",
                      "pipe a container, as FFmpeg does with `-f nut`");
    }
}

void refuse_unsupported_format(const InputFile& file) {
    const std::string head = read_part(file, 0, kHeadBytes);
    if (head.empty()) refuse(file, "it is empty");
    if (still_kind(file)) return;
    // A raw packet stream can contain a signature by accident, and a Y4M's pixels look like text.
    const bool is_mp4_family = bytes_at(head, 4, 4) == "ftyp";
    const AVInputFormat* format = probe_format(file);
    if (!is_mp4_family && is_supported_container(format)) return;
    refuse_listed(file, head, kBinaryKinds);
    const std::optional<std::string> text = ascii_of(head);
    if (!text) return;
    switch (text_kind(file)) {
        case TextKind::Map: refuse_as(file, "a Tiled map", kUseAsSource);
        case TextKind::Atlas: refuse_as(file, "a sprite atlas", kUseAsSource);
        case TextKind::Cast: refuse_as(file, "a terminal recording", kUseAsSource);
        case TextKind::Other: break;
    }
    if (text->starts_with('{'))
        refuse_as(file, "a JSON file", "if it is a preset, give it as in `retrofx render FILE`");
    refuse_listed(file, *text, kTextKinds);
    const std::string_view format_name = format != nullptr ? format->name : "";
    if (format_name == "srt") refuse_as(file, "a SubRip subtitle file", kUseSubtitles);
    if (format_name.ends_with("_pipe")) refuse_other_format(file, format);
    refuse_as(file, "a text file", kUseText);
}

void refuse_as_clip(const InputFile& file) {
    const std::optional<StillKind> kind = still_kind(file);
    const bool is_animation =
        kind == StillKind::Gif || (kind == StillKind::Png && is_animated_png(file));
    if (kind && !is_animation) refuse(file, "it is an image, and has no audio");
    if (read_part(file, 4, 4) == "ftyp") {
        refuse(file,
               "it is cut short or damaged: an MP4 or MOV needs its index, which recorders write "
               "last");
    }
    const AVInputFormat* format = probe_format(file);
    if (!is_animation && !is_supported_container(format)) refuse_other_format(file, format);
    refuse(file, "it is cut short or damaged at its start, or past the limits");
}

void refuse_as_still(const InputFile& file) {
    refuse_unsupported_format(file);
    const AVInputFormat* format = probe_format(file);
    if (!is_supported_container(format)) refuse_other_format(file, format);
    refuse(file, "it is a video or audio, and a still image is needed here");
}

}  // namespace retrofx::media
