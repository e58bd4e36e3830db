#pragma once

// The table of output formats. Code outside this folder never names a format: it reads the traits
// of the Format that parse_output() found. See docs/contributing/adding-a-format.md.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/write/codec_model.h"
#include "media/write/sink.h"

namespace retrofx::media {

struct VideoEncoding;

enum class FormatKind {
    Video,          ///< Encoded by libav. It can hold audio.
    AnimatedImage,  ///< Repeats by itself, following SinkSettings::plays and SinkSettings::hold.
    StillImage,     ///< Holds one frame, which --at selects.
    ImageSequence,  ///< One file per frame. The output's name is a NumberedName.
    Other,          ///< Takes every frame, and needs no special handling.
};

/// When an output takes a web page's size and frame rate by default.
enum class PageUse { Never, IfAnimated, Always };

/// The HTML element with which a batch's gallery shows an output.
enum class Preview { None, Image, Video };

/// Protects the user's files from an output file that is not plainly media, or that the command
/// line does not name.
struct OverwriteGuard {
    std::string description;  ///< For messages: "a sprite sheet's atlas".
    /// Whether retrofx wrote an existing file in this role. If null, any file may be replaced.
    bool (*is_own)(const std::filesystem::path& file) = nullptr;
};

struct OutputFile {
    std::string name;
    OverwriteGuard guard;
};

/// The traits of an output format.
struct Format {
    std::string name;       ///< As reports and destinations write it: "webp".
    std::string title;      ///< As help and messages write it: "WebP".
    std::string extension;  ///< In lower case, with the dot.
    FormatKind kind = FormatKind::Other;

    /// Opens the sink. Required for every kind but Video.
    std::unique_ptr<FrameSink> (*open)(const std::string& name,
                                       const SinkSettings& settings) = nullptr;
    /// Configures the sink that all videos share. Required for Video.
    VideoEncoding (*video_encoding)(const std::string& name,
                                    const SinkSettings& settings) = nullptr;

    bool takes_yuv420 = false;  ///< Whether the sink accepts Frame::yuv420 instead of Frame::rgba.
    bool has_quality = false;   ///< Whether the sink uses SinkSettings::quality.
    bool has_speed = false;     ///< Whether the sink uses SinkSettings::speed.
    bool is_lossless = false;   ///< Whether every RGBA frame is stored exactly.
    bool has_segments =
        true;  ///< Whether parts of a video can be joined without encoding them again.
    bool is_standard_output = false;  ///< Whether the output "-" selects this format.
    PageUse page_use = PageUse::Never;

    /// Converts SinkSettings::crf to the equivalent quality. Null if the sink ignores crf.
    double (*quality_from_crf)(double crf) = nullptr;
    /// The frame rate that remains after the sink drops the frames that browsers would slow down.
    /// Equal frames may be merged as well.
    double (*stored_fps)(Rational fps) = [](Rational fps) { return fps.value(); };

    /// Without a model, --max-size and --for cannot fit the format.
    std::optional<CodecModel> codec_model;

    /// The files that an output writes: its own name first, then any companion files.
    std::vector<OutputFile> (*files)(const std::string& name) = [](const std::string& own) {
        return std::vector<OutputFile>{{own}};
    };
    /// Required for an ImageSequence: whether retrofx wrote `file` as that frame, and it is
    /// unchanged since. Only such files are removed when a shorter render leaves them stale.
    bool (*is_own_frame)(const std::filesystem::path& file, FrameIndex frame) = nullptr;

    Preview preview = Preview::None;
    std::size_t preview_file = 0;  ///< The index in files() of the file that a gallery shows.

    bool is_video() const { return kind == FormatKind::Video; }
    bool is_animated_image() const { return kind == FormatKind::AnimatedImage; }
    bool is_still_image() const { return kind == FormatKind::StillImage; }
    bool is_sequence() const { return kind == FormatKind::ImageSequence; }
    bool has_audio() const { return is_video(); }
    bool can_join() const { return is_video() && has_segments; }
    bool can_fit() const { return codec_model.has_value(); }
    bool has_crf() const { return quality_from_crf != nullptr; }
};

/// Every format, in the order of formats.def.
const std::vector<Format>& all_formats();

/// A test of a format, such as &Format::has_quality or &Format::can_join.
using FormatFilter = std::function<bool(const Format&)>;

/// The names of the formats that pass `filter`.
std::vector<std::string> format_names(const FormatFilter& filter);

/// Their titles as a phrase: "GIF, WebP and APNG".
std::string list_titles(const FormatFilter& filter, const std::string& conjunction = "and");

/// Their extensions as a phrase: ".mp4, .webm or .mkv".
std::string list_extensions(const FormatFilter& filter);

/// The help text that shows how to name an output in each format.
std::string describe_output_names();

struct Output {
    std::string name;  ///< As the user wrote it: a path, a pattern, or "-" for standard output.
    const Format* format = nullptr;  ///< An entry of all_formats().
};

/// Detects the format from an output's name. Returns null if no format matches.
const Format* detect_format(const std::string& name);

/// Throws InputError if no format matches the name.
Output parse_output(const std::string& name);

/// The names of Format::files().
std::vector<std::string> names_written(const Output& output);

std::unique_ptr<FrameSink> open_sink(const Output& output, const SinkSettings& settings);

}  // namespace retrofx::media
