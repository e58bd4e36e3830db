#include "media/segments/segment.h"

#include <climits>
#include <cmath>

#include "base/frame_times.h"
#include "base/limits.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/write/video_sink.h"

namespace retrofx::media {
namespace {

std::string describe_encoder(const VideoFormat& format) {
    std::string words = format.encoder;
    for (const auto& [option, value] : format.encoder_options) {
        words += ' ' + (option + ('=' + value));
    }
    return words;
}

std::int64_t read_whole(const json::Value& tag, const char* key, std::int64_t min,
                        std::int64_t max) {
    const json::Value* value = tag.find(key);
    const double number = value != nullptr && value->is_number() ? value->number() : -1;
    if (number != std::floor(number) || number < static_cast<double>(min) ||
        number > static_cast<double>(max)) {
        throw InputError(quote(key) + " is missing or out of range");
    }
    return static_cast<std::int64_t>(number);
}

std::vector<FingerprintField> read_fingerprint(const json::Value* object) {
    if (object == nullptr || !object->is_object()) throw InputError(R"("render" is missing)");
    std::vector<FingerprintField> fingerprint;
    for (const json::Member& member : object->members()) {
        if (!member.value.is_text()) member.value.fail_expecting(quote(member.key), "text");
        fingerprint.push_back({member.key, member.value.text()});
    }
    return fingerprint;
}

}  // namespace

bool can_join(Format format) {
    return is_video(format);
}

std::unique_ptr<FrameSink> open_segment_sink(const Output& output, const SinkSettings& settings,
                                             std::vector<FingerprintField> fingerprint) {
    fingerprint.push_back({kFormatField, to_string(output.format)});
    fingerprint.push_back({"encoder settings", describe_encoder(video_format(output, settings))});
    Segment part{settings.frames, settings.whole_count, settings.fps, std::move(fingerprint)};
    if (const FrameTimes times(settings.fps, settings.timestamps); !times.is_constant()) {
        part.span = {times.start_tick(part.frames.begin, 1000),
                     times.start_tick(part.frames.end, 1000)};
    }
    return open_video_sink(output, settings, to_tag(part));
}

std::string to_tag(const Segment& part) {
    AVRational fps{};
    av_reduce(&fps.num, &fps.den, part.fps.num, part.fps.den, INT_MAX);
    json::Object fingerprint;
    for (const FingerprintField& field : part.fingerprint)
        fingerprint.push_back({field.name, field.value});
    json::Object tag{{"begin", part.frames.begin}, {"end", part.frames.end},
                     {"of", part.whole_count},     {"fps_num", fps.num},
                     {"fps_den", fps.den},         {"render", std::move(fingerprint)}};
    if (part.span) {
        tag.push_back({"begin_ms", part.span->begin_ms});
        tag.push_back({"end_ms", part.span->end_ms});
    }
    return json::to_line(tag);
}

Segment from_tag(const std::string& tag) {
    const json::Value fields = json::parse(tag, {kSegmentKey, {}});
    Segment part;
    part.whole_count = read_whole(fields, "of", 1, limits::kFrames);
    part.frames.begin = read_whole(fields, "begin", 0, part.whole_count - 1);
    part.frames.end = read_whole(fields, "end", part.frames.begin + 1, part.whole_count);
    part.fps = {read_whole(fields, "fps_num", 1, INT_MAX),
                read_whole(fields, "fps_den", 1, INT_MAX)};
    if (part.fps.value() > limits::kFps ||
        seconds_at(part.whole_count - 1, part.fps) > limits::kSeconds) {
        throw InputError("the frame rate is out of range");
    }
    if (fields.find("begin_ms") != nullptr) {
        constexpr auto kMaxMs = static_cast<std::int64_t>(1000 * limits::kSeconds);
        const std::int64_t begin_ms = read_whole(fields, "begin_ms", 0, kMaxMs);
        part.span = {begin_ms, read_whole(fields, "end_ms", begin_ms + 1, kMaxMs)};
    }
    part.fingerprint = read_fingerprint(fields.find("render"));
    return part;
}

}  // namespace retrofx::media
