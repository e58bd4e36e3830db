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

std::string describe_encoder(const VideoEncoding& encoding) {
    std::string words = encoding.encoder;
    for (const auto& [option, value] : encoding.encoder_options) {
        words += ' ' + (option + ('=' + value));
    }
    return words;
}

std::int64_t read_integer(const json::Value& tag, const char* key, std::int64_t min,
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

std::unique_ptr<FrameSink> open_segment_sink(const Output& output, const SinkSettings& settings,
                                             std::vector<FingerprintField> fingerprint) {
    fingerprint.push_back({kFormatField, output.format->name});
    fingerprint.push_back({"encoder settings", describe_encoder(encoding_of(output, settings))});
    Segment segment{settings.frames, settings.whole_count, settings.fps, std::move(fingerprint)};
    if (const FrameTimes times(settings.fps, settings.timestamps); !times.is_constant()) {
        segment.span = {times.start_tick(segment.frames.begin, 1000),
                        times.start_tick(segment.frames.end, 1000)};
    }
    return open_video_sink(output, settings, to_tag(segment));
}

std::string to_tag(const Segment& segment) {
    AVRational fps{};
    av_reduce(&fps.num, &fps.den, segment.fps.num, segment.fps.den, INT_MAX);
    json::Object fingerprint;
    for (const FingerprintField& field : segment.fingerprint)
        fingerprint.push_back({field.name, field.value});
    json::Object tag{{"begin", segment.frames.begin},
                     {"end", segment.frames.end},
                     {"of", segment.whole_count},
                     {"fps_num", fps.num},
                     {"fps_den", fps.den},
                     {"render", std::move(fingerprint)}};
    if (segment.span) {
        tag.push_back({"begin_ms", segment.span->begin_ms});
        tag.push_back({"end_ms", segment.span->end_ms});
    }
    return json::to_line(tag);
}

Segment from_tag(const std::string& tag) {
    const json::Value fields = json::parse(tag, {kSegmentKey, {}});
    Segment segment;
    segment.whole_count = read_integer(fields, "of", 1, limits::kFrames);
    segment.frames.begin = read_integer(fields, "begin", 0, segment.whole_count - 1);
    segment.frames.end = read_integer(fields, "end", segment.frames.begin + 1, segment.whole_count);
    segment.fps = {read_integer(fields, "fps_num", 1, INT_MAX),
                   read_integer(fields, "fps_den", 1, INT_MAX)};
    if (segment.fps.value() > limits::kFps ||
        seconds_at(segment.whole_count - 1, segment.fps) > limits::kSeconds) {
        throw InputError("the frame rate is out of range");
    }
    if (fields.find("begin_ms") != nullptr) {
        constexpr auto kMaxMs = static_cast<std::int64_t>(1000 * limits::kSeconds);
        const std::int64_t begin_ms = read_integer(fields, "begin_ms", 0, kMaxMs);
        segment.span = {begin_ms, read_integer(fields, "end_ms", begin_ms + 1, kMaxMs)};
    }
    segment.fingerprint = read_fingerprint(fields.find("render"));
    return segment;
}

}  // namespace retrofx::media
