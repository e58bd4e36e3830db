#include "media/read/frame_scan.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/interrupt.h"
#include "base/limits.h"

namespace retrofx::media {
namespace {

constexpr std::size_t kSampleFrames = 300;

/// Above this mean rate, uneven timestamps are treated as jitter around a constant rate.
constexpr double kMaxSparseFps = 20;
constexpr double kMinSparseDelaySeconds = 0.019;

/// A stream tag that MP4, MOV and Matroska all preserve.
constexpr const char* kMarkKey = "handler_name";
constexpr const char* kMark = "retrofx variable rate";

bool is_marked(const AVStream& stream) {
    const AVDictionaryEntry* tag = av_dict_get(stream.metadata, kMarkKey, nullptr, 0);
    return tag != nullptr && std::string_view(tag->value) == kMark;
}

/// The frames' timestamps in seconds, sorted. For an animation, its end time is appended. Reading a
/// video stops early once `is_enough` returns true for the times so far.
std::vector<double> read_times(Demuxer& demuxer, const auto& is_enough) {
    AVStream& stream = *demuxer.video_stream();
    const AvPacket packet = make_packet();
    std::vector<double> times;
    double end = 0;
    while (std::ssize(times) < limits::kFrames && demuxer.read(stream, *packet) >= 0) {
        stop_if_interrupted();
        const std::int64_t ticks = ticks_of(*packet);
        if (ticks == AV_NOPTS_VALUE || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
        const double seconds = to_seconds(ticks, stream);
        times.push_back(seconds);
        end = seconds + to_seconds(packet->duration, stream);
        if (!demuxer.is_animation() && is_enough(times)) break;
    }
    if (demuxer.is_animation() && !times.empty()) times.push_back(end);
    std::ranges::sort(times);
    return times;
}

std::vector<double> gaps_between(const std::vector<double>& times) {
    std::vector<double> gaps;
    for (std::size_t i = 1; i < times.size(); ++i) gaps.push_back(times[i] - times[i - 1]);
    return gaps;
}

bool is_dense(const std::vector<double>& times) {
    return times.size() > 8 &&
           (times.back() - times.front()) * kMaxSparseFps < static_cast<double>(times.size());
}

/// Whether the frames have individual delays, as opposed to a constant rate with rounded times.
bool has_own_delays(std::vector<double> times) {
    std::ranges::sort(times);
    if (times.size() < 2 || is_dense(times)) return false;
    const auto [shortest, longest] = std::ranges::minmax(gaps_between(times));
    // Two frames are too few to establish a rate.
    return shortest >= kMinSparseDelaySeconds && (times.size() == 2 || longest - shortest > 0.002);
}

}  // namespace

std::vector<double> frame_lengths(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    return gaps_between(read_times(
        demuxer, [](const std::vector<double>& times) { return times.size() == kSampleFrames; }));
}

void mark_variable_rate(AVStream& stream) {
    if (av_dict_set(&stream.metadata, kMarkKey, kMark, 0) < 0) throw std::bad_alloc();
}

FrameStarts frame_starts(const std::filesystem::path& path, Rational fps) {
    Demuxer demuxer(path);
    const bool is_known = demuxer.is_animation() || is_marked(*demuxer.video_stream());
    bool is_ordinary_video = false;
    std::vector<double> times = read_times(demuxer, [&](const std::vector<double>& so_far) {
        is_ordinary_video =
            !is_known &&
            (is_dense(so_far) || (so_far.size() == kSampleFrames && !has_own_delays(so_far)));
        return is_ordinary_video;
    });
    if (!is_known && (is_ordinary_video || !has_own_delays(times))) return {};
    if (demuxer.is_animation() && !times.empty()) times.pop_back();

    FrameStarts starts;
    for (const double each : times) {
        const double seconds = each - times.front();
        starts.push_back({seconds, due_seconds(seconds, fps, *demuxer.video_stream())});
    }
    return starts;
}

double due_seconds(double stored, Rational fps, const AVStream& stream) {
    const double period = 1 / fps.value();
    const double tick = std::max(to_seconds(1, stream), 0.001);
    const double on_grid = std::round(stored / period) * period;
    const bool is_rounded = stored - on_grid <= std::min(tick, period / 4) + kTimeSlack;
    return is_rounded ? std::min(stored, on_grid) : stored;
}

}  // namespace retrofx::media
