#include "jobs/render/frame_choice.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"

namespace retrofx::jobs {

FrameSelection parse_frame_selection(const json::Value& value) {
    const std::vector<std::string_view> sides = split(value.text(), ':');
    const auto side = [&](std::size_t index) -> std::optional<FrameIndex> {
        if (sides.size() == 2 && sides[index].empty()) return std::nullopt;
        const double number = sides.size() == 2 ? parse_number(sides[index]).value_or(-1) : -1;
        if (number < 0 || number > 1e15 || number != std::floor(number)) {
            value.fail_expecting("frames", "two whole numbers such as 0:120");
        }
        return static_cast<FrameIndex>(number);
    };

    const FrameSelection selection{side(0).value_or(0), side(1)};
    if (selection.end && *selection.end <= selection.begin) {
        value.location.fail(
            fmt::format("the range {} is empty: A:B means frames A to B-1", value.text()));
    }
    return selection;
}

double parse_moment(const json::Value& value) {
    const double seconds = parse_number(value.text()).value_or(-1);
    if (seconds < 0) value.fail_expecting("at", "a time in seconds such as 1.5");
    return seconds;
}

FrameRange selected_frames(const FrameSelection& selection, FrameIndex count,
                           std::vector<std::string>& warnings) {
    const FrameRange range{selection.begin, selection.end.value_or(count)};
    if (range.begin >= count) {
        throw InputError(
            fmt::format("--frames starts at {}, but the last frame is {}", range.begin, count - 1));
    }
    if (range.end > count) {
        warnings.push_back(fmt::format("--frames {}:{} stops at the last frame, {}", range.begin,
                                       range.end, count - 1));
    }
    return overlap(range, {0, count});
}

FrameIndex frame_at_moment(double seconds, FrameIndex count, const FrameTimes& times) {
    const double length = times.start_seconds(count);
    if (seconds >= length || times.frame_at(seconds) >= count) {
        throw InputError(fmt::format(
            "--at {} is not before the clip's end at {:.6g} s; --duration makes it longer", seconds,
            length));
    }
    return times.frame_at(seconds);
}

std::vector<FrameRange> choose_frames(const FrameChoice& choice,
                                      const std::vector<media::Output>& outputs, FrameIndex count,
                                      const FrameTimes& times, std::vector<std::string>& warnings) {
    const auto is_still = [](const media::Output& each) { return each.format->is_still_image(); };
    if (choice.at && std::ranges::none_of(outputs, is_still)) {
        throw InputError(
            fmt::format("--at picks the frame of a single {}, and no output is one; --trim and "
                        "--frames pick a part of a clip",
                        media::list_extensions(&media::Format::is_still_image)));
    }
    const FrameRange clip =
        choice.frames ? selected_frames(*choice.frames, count, warnings) : FrameRange{0, count};
    const FrameIndex still = choice.at ? frame_at_moment(*choice.at, count, times) : clip.begin;

    std::vector<FrameRange> ranges;
    ranges.reserve(outputs.size());
    for (const media::Output& output : outputs) {
        ranges.push_back(is_still(output) ? FrameRange{still, still + 1} : clip);
    }
    return ranges;
}

}  // namespace retrofx::jobs
