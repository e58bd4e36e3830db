#include "media/write/sink.h"

#include <algorithm>
#include <array>
#include <thread>

#include <fmt/core.h>

#include "base/error.h"
#include "io/extension.h"
#include "media/write/format_sinks.h"
#include "media/write/numbered_name.h"
#include "media/write/video_sink.h"

namespace retrofx::media {
namespace {

struct FormatSpec {
    Format format;
    std::string_view name;
    std::string_view extension;  ///< Empty if the ending alone does not pick the format.
    bool takes_yuv420;
    OpenSink* open = nullptr;  ///< The formats of video share one sink.
};

constexpr std::array kFormats{
    FormatSpec{Format::Mp4, "mp4", ".mp4", true},
    FormatSpec{Format::Webm, "webm", ".webm", false},
    FormatSpec{Format::Mov, "mov", ".mov", false},
    FormatSpec{Format::Mkv, "mkv", ".mkv", false},
    FormatSpec{Format::Gif, "gif", ".gif", false, open_gif_sink},
    FormatSpec{Format::Webp, "webp", ".webp", false, open_webp_sink},
    FormatSpec{Format::Apng, "apng", ".apng", false, open_apng_sink},
    FormatSpec{Format::Png, "png", ".png", false, open_png_sink},
    FormatSpec{Format::PngSequence, "png-sequence", "", false, open_png_sequence_sink},
    FormatSpec{Format::SpriteSheet, "sprite-sheet", ".json", false, open_sprite_sheet_sink},
    FormatSpec{Format::Y4m, "y4m", ".y4m", true, open_y4m_sink},
};

const FormatSpec& spec_of(Format format) {
    return *std::ranges::find(kFormats, format, &FormatSpec::format);
}

}  // namespace

std::string to_string(Format format) {
    return std::string(spec_of(format).name);
}

Output parse_output(const std::string& name) {
    if (name == "-") return {name, Format::Y4m};
    std::vector<std::string> extensions;
    for (const FormatSpec& spec : kFormats) {
        if (spec.extension.empty()) continue;
        if (extension_of(name) == spec.extension) {
            const bool numbered = spec.format == Format::Png && NumberedName::parse(name);
            return {name, numbered ? Format::PngSequence : spec.format};
        }
        extensions.emplace_back(spec.extension);
    }
    throw InputError(fmt::format(
        R"(cannot tell the format of the output {}: end it in {}, or use "frames/%04d.png" for a )"
        "sequence",
        quote(name), quote_choices(extensions)));
}

std::vector<std::string> names_written(const Output& output) {
    if (output.format != Format::SpriteSheet) return {output.name};
    return {output.name, sheet_picture_of(output.name)};
}

bool takes_yuv420(Format format) {
    return spec_of(format).takes_yuv420;
}

std::unique_ptr<FrameSink> open_sink(const Output& output, const SinkSettings& settings) {
    expect(settings.size.area() > 0 && settings.fps.num > 0 && !settings.frames.empty(),
           "an output with a size, a rate and frames");
    if (is_video(output.format)) return open_video_sink(output, settings);
    return spec_of(output.format).open(output.name, settings);
}

std::size_t effort_of(const SinkSettings& settings) {
    const auto* const speed = std::ranges::find(kSpeeds, settings.speed);
    expect(speed != kSpeeds.end(), "a known speed");
    return speed - kSpeeds.begin();
}

std::size_t encoder_threads() {
    // Each holds a few copies of a frame, and drawing seldom keeps more of them busy.
    constexpr unsigned kMax = 6;
    return std::clamp(std::thread::hardware_concurrency(), 1U, kMax);
}

}  // namespace retrofx::media
