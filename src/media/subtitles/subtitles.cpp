#include "media/subtitles/subtitles.h"

#include <algorithm>
#include <string_view>

#include "base/strings.h"
#include "media/av/demuxer.h"
#include "media/subtitles/clean_text.h"

namespace retrofx::media {
namespace {

/// The words of an event in SubStation's form, which is how libav's decoders return text.
std::string words_of(std::string_view event) {
    constexpr int kFieldsBeforeText = 8;
    for (int i = 0; i < kFieldsBeforeText; ++i) event.remove_prefix(event.find(',') + 1);

    // From FFmpeg 7, an escaped brace is followed by an empty tag.
    const std::vector<std::pair<std::string_view, std::string_view>> escapes{
        {"\\N", "\n"}, {"\\h", " "}, {"\\{{}", "{"},
        {"\\{", "{"},  {"\\}", "}"}, {kOwnBackslash, "\\"}};
    std::string words;
    while (!event.empty()) {
        const auto escape = std::ranges::find_if(
            escapes, [&](const auto& each) { return event.starts_with(each.first); });
        if (escape != escapes.end()) {
            words += escape->second;
            event.remove_prefix(escape->first.size());
        } else if (event.starts_with("{\\") && event.find('}') != std::string_view::npos) {
            event.remove_prefix(event.find('}') + 1);
        } else {
            words += event.front();
            event.remove_prefix(1);
        }
    }
    return std::string(trim(words));
}

int read_unread_text(void* opaque, std::uint8_t* into, int count) {
    auto& unread = *static_cast<std::string_view*>(opaque);
    const std::size_t copied = unread.copy(reinterpret_cast<char*>(into), count);
    unread.remove_prefix(copied);
    return copied > 0 ? static_cast<int>(copied) : AVERROR_EOF;
}

std::string decoded_words(AVCodecContext& decoder, AVPacket& packet, const InputFile& file) {
    AVSubtitle subtitle{};
    int has_subtitle = 0;
    if (avcodec_decode_subtitle2(&decoder, &subtitle, &has_subtitle, &packet) < 0) {
        refuse(file, "a subtitle's markup is broken");
    }
    const std::unique_ptr<AVSubtitle, decltype(&avsubtitle_free)> owner(&subtitle, avsubtitle_free);
    return subtitle.num_rects > 0 ? words_of(subtitle.rects[0]->ass) : "";
}

}  // namespace

std::vector<Subtitle> read_subtitles(const std::filesystem::path& path) {
    silence_libav();
    const InputFile file(path);
    const CleanSubtitles clean = clean_subtitles(file);

    std::string_view unread = clean.text;
    const AvIo io = make_io(&unread, read_unread_text, nullptr);
    AVFormatContext* opening = allocated(avformat_alloc_context());
    opening->pb = io.get();
    const AVInputFormat* kind = av_find_input_format(clean.is_webvtt ? "webvtt" : "srt");
    if (avformat_open_input(&opening, "", kind, nullptr) < 0) refuse(file, "it is damaged");
    const std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> format(opening);

    const AVStream& stream = *format->streams[0];
    const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
    const AvCodec decoder(allocated(avcodec_alloc_context3(codec)));
    if (avcodec_open2(decoder.get(), codec, nullptr) < 0) {
        refuse(file, "this system's FFmpeg cannot decode subtitles");
    }

    std::vector<Subtitle> subtitles;
    for (const AvPacket packet = make_packet(); av_read_frame(format.get(), packet.get()) >= 0;
         av_packet_unref(packet.get())) {
        Subtitle subtitle{to_seconds(packet->pts, stream),
                          to_seconds(packet->pts + packet->duration, stream),
                          decoded_words(*decoder, *packet, file)};
        if (!subtitle.text.empty()) subtitles.push_back(std::move(subtitle));
    }
    if (subtitles.empty()) refuse(file, "none of its subtitles has any text");
    return subtitles;
}

}  // namespace retrofx::media
