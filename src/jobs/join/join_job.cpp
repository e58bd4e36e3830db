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
    if (media::can_join(output.format)) return;
    if (output.format == media::Format::PngSequence) {
        throw InputError(
            "a PNG sequence needs no joining: its files keep their numbers under --frames, so "
            "copy them into one folder");
    }
    throw InputError(fmt::format(
        "only MP4, WebM, MOV and MKV can be joined; for {}, render the parts as .mkv, which is "
        "lossless, join those into whole.mkv, and run: retrofx render none -i whole.mkv -o OUT",
        quote(output.name)));
}

std::string field_of(const SegmentFile& file, const std::string& name) {
    const auto found = std::ranges::find(file.part.fingerprint, name, &FingerprintField::name);
    return found != file.part.fingerprint.end() ? found->value : "none";
}

/// Of two values of several words each, only the first word that differs.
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
    for (const auto& [name, value] : one.part.fingerprint)
        compare(name, value, field_of(other, name));
    compare("frame rate", to_string(one.part.fps), to_string(other.part.fps));
    const auto pace = [](const SegmentFile& file) {
        return file.part.span ? "variable" : "constant";
    };
    compare("frame timing", pace(one), pace(other));
    compare("frame count", std::to_string(one.part.whole_count),
            std::to_string(other.part.whole_count));
}

std::string as_flag(FrameRange frames) {
    return fmt::format("--frames {}:{}", frames.begin, frames.end);
}

/// `parts` are in order.
void check_each_frame_once(const std::vector<SegmentFile>& parts) {
    std::vector<std::string> missing;
    const auto note = [&](FrameRange gap, const std::string& where) {
        if (!gap.empty()) missing.push_back(as_flag(gap) + where);
    };
    note({0, parts.front().part.frames.begin}, " at the start");
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const FrameRange before = parts[i - 1].part.frames;
        const FrameRange after = parts[i].part.frames;
        if (after.begin < before.end) {
            throw InputError(fmt::format("{} ({}) and {} ({}) overlap", quote(parts[i - 1].name),
                                         as_flag(before), quote(parts[i].name), as_flag(after)));
        }
        note({before.end, after.begin}, " after " + quote(parts[i - 1].name));
    }
    note({parts.back().part.frames.end, parts.back().part.whole_count}, " at the end");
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

    std::vector<SegmentFile> parts;
    for (const std::string& name : request.parts) {
        parts.push_back(media::read_segment_file(name));
        check_same_render(parts.front(), parts.back());
    }
    if (const std::string format = field_of(parts.front(), media::kFormatField);
        format != to_string(output.format)) {
        throw InputError(fmt::format("the parts are not encoded again, so {} must end in .{}",
                                     quote(output.name), format));
    }
    std::ranges::stable_sort(parts, {},
                             [](const SegmentFile& file) { return file.part.frames.begin; });
    check_each_frame_once(parts);

    const media::Segment& first = parts.front().part;
    const std::optional<media::TimeSpan>& last = parts.back().part.span;
    return {
        media::join_segments(parts, output), first.whole_count,
        last ? static_cast<double>(last->end_ms) / 1000 : seconds_at(first.whole_count, first.fps)};
}

}  // namespace retrofx::jobs
