#include "jobs/join/join_job.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "jobs/outputs/checks.h"
#include "media/segments/join.h"

namespace retrofx::jobs {
namespace {

using media::FingerprintField;
using media::SegmentFile;

void refuse_unjoinable(const media::Output& output) {
    if (output.format->can_join()) return;
    if (output.format->is_sequence()) {
        throw InputError(fmt::format(
            "a {} needs no joining: its files keep their numbers under --frames, so copy them into "
            "one folder",
            output.format->title));
    }
    const media::Format& lossless = *std::ranges::find_if(
        media::all_formats(),
        [](const media::Format& format) { return format.can_join() && format.is_lossless; });
    throw InputError(fmt::format(
        "only {0} can be joined; for {1}, render the parts as {2}, which is lossless, join those "
        "into whole{2}, and run: retrofx render none -i whole{2} -o OUT",
        media::list_titles(&media::Format::can_join), quote(output.name), lossless.extension));
}

std::string field_of(const SegmentFile& file, const std::string& name) {
    const auto found = std::ranges::find(file.segment.fingerprint, name, &FingerprintField::name);
    return found != file.segment.fingerprint.end() ? found->value : "none";
}

/// Formats two differing values for a message, showing only the first word that differs.
std::string contrast(const std::string& one, const std::string& other) {
    const auto ones = split(one, ' ');
    const auto others = split(other, ' ');
    const auto [left, right] = std::ranges::mismatch(ones, others);
    const bool is_found = left != ones.end() && right != others.end();
    return fmt::format("{} and {}", is_found ? *left : one, is_found ? *right : other);
}

void check_same_render(const SegmentFile& one, const SegmentFile& other) {
    const auto compare = [&](const std::string& name, const std::string& ones,
                             const std::string& others) {
        if (ones == others) return;
        throw InputError(
            fmt::format("{} and {} are not parts of one render: they differ in {} ({})",
                        quote(one.name), quote(other.name), name, contrast(ones, others)));
    };
    for (const auto& [name, value] : one.segment.fingerprint)
        compare(name, value, field_of(other, name));
    compare("frame rate", to_string(one.segment.fps), to_string(other.segment.fps));
    const auto timing = [](const SegmentFile& file) {
        return file.segment.span ? "variable" : "constant";
    };
    compare("frame timing", timing(one), timing(other));
    compare("frame count", std::to_string(one.segment.whole_count),
            std::to_string(other.segment.whole_count));
}

std::string as_flag(FrameRange frames) {
    return fmt::format("--frames {}:{}", frames.begin, frames.end);
}

/// The segments must be sorted by their first frame.
void check_each_frame_once(const std::vector<SegmentFile>& segments) {
    std::vector<std::string> missing;
    const auto note = [&](FrameRange gap, const std::string& where) {
        if (!gap.empty()) missing.push_back(as_flag(gap) + where);
    };
    note({0, segments.front().segment.frames.begin}, " at the start");
    for (std::size_t i = 1; i < segments.size(); ++i) {
        const FrameRange before = segments[i - 1].segment.frames;
        const FrameRange after = segments[i].segment.frames;
        if (after.begin < before.end) {
            throw InputError(fmt::format("{} ({}) and {} ({}) overlap", quote(segments[i - 1].name),
                                         as_flag(before), quote(segments[i].name), as_flag(after)));
        }
        note({before.end, after.begin}, " after " + quote(segments[i - 1].name));
    }
    note({segments.back().segment.frames.end, segments.back().segment.whole_count}, " at the end");
    if (missing.empty()) return;
    throw InputError(fmt::format("{} missing: {}", missing.size() == 1 ? "a part is" : "parts are",
                                 join(missing, ", ")));
}

}  // namespace

JoinResult run_join(const JoinRequest& request) {
    expect(!request.parts.empty(), "a part to join");
    const media::Output output = media::parse_output(request.output);
    refuse_unjoinable(output);
    Claims claims;
    claims.add_output(output, std::nullopt);
    check_outputs(claims, {request.parts.begin(), request.parts.end()});

    std::vector<SegmentFile> segments;
    for (const std::string& name : request.parts) {
        segments.push_back(media::read_segment_file(name));
        check_same_render(segments.front(), segments.back());
    }
    if (const std::string format = field_of(segments.front(), media::kFormatField);
        format != output.format->name) {
        throw InputError(fmt::format("the parts are not encoded again, so {} must end in .{}",
                                     quote(output.name), format));
    }
    std::ranges::stable_sort(segments, {},
                             [](const SegmentFile& file) { return file.segment.frames.begin; });
    check_each_frame_once(segments);

    const media::Segment& first = segments.front().segment;
    const std::optional<media::TimeSpan>& last = segments.back().segment.span;
    return {
        media::join_segments(segments, output), first.whole_count,
        last ? static_cast<double>(last->end_ms) / 1000 : seconds_at(first.whole_count, first.fps)};
}

}  // namespace retrofx::jobs
