#include "media/read/video_reader.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <exception>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "media/av/decoder.h"
#include "media/color/frame_color.h"
#include "media/color/to_rgba.h"
#include "media/read/animation_reader.h"
#include "media/read/deinterlace.h"
#include "media/read/frame_scan.h"
#include "media/read/track_info.h"

namespace retrofx::media {
namespace {

/// The reader decodes through a shorter forward gap instead of seeking.
constexpr double kSeekThresholdSeconds = 1;
constexpr double kSkimThresholdSeconds = 0.1;

/// The memory for reverse playback, which decodes a run of frames at a time from a key frame. A
/// longer run means fewer frames decoded twice.
constexpr std::size_t kRunBytes = std::size_t{160} << 20U;
constexpr std::size_t kMaxFramesInRun = 256;

struct TimedFrame {
    AvFrame frame;
    double seconds = 0;  ///< After the first frame.
};

/// A frame, with the neighbours that deinterlacing needs.
struct FrameWindow {
    AvFrame previous;
    AvFrame frame;
    AvFrame next;
    double seconds = 0;
    double second_field_seconds = 0;

    Field field_at(double time) const {
        return is_interlaced(*frame) && time >= second_field_seconds ? Field::Second : Field::First;
    }
};

AvFrame shared(const AvFrame& frame) {
    return AvFrame(frame ? allocated(av_frame_clone(frame.get())) : nullptr);
}

std::size_t frames_in_run(const AVFrame& frame) {
    std::size_t bytes = 1;
    for (const AVBufferRef* plane : frame.buf) bytes += plane != nullptr ? plane->size : 0;
    return std::clamp<std::size_t>(kRunBytes / bytes, 1, kMaxFramesInRun);
}

/// The view of the stored frame that becomes `view` when it is turned upright.
FrameView as_stored(FrameView view, Size stored, Orientation orientation) {
    const auto mirror = [](std::vector<int>& picked, int length) {
        std::ranges::reverse(picked);
        for (int& pixel : picked) pixel = length - 1 - pixel;
    };
    const Size size = upright(stored, orientation);
    if (orientation.flip_x) mirror(view.columns, size.width);
    if (orientation.flip_y) mirror(view.rows, size.height);
    if (orientation.transpose) std::swap(view.columns, view.rows);
    view.size = upright(view.size, orientation);
    return view;
}

}  // namespace

/// Holds the current frame and the next one, whose timestamp ends the current one.
class VideoReader::Impl {
public:
    Impl(const std::filesystem::path& path, ProfileUse use, Access access)
        : frames_(path, AVMEDIA_TYPE_VIDEO),
          track_(describe_video_track(frames_.demuxer())),
          color_(frames_.demuxer(), use),
          seek_threshold_(access == Access::Skim ? kSkimThresholdSeconds : kSeekThresholdSeconds) {
        AvFrame first;
        try {
            first = first_frame();
        } catch (const InputError&) {  // It is thrown again if the render uses the start.
            Demuxer demuxer(path);
            origin_ = start_seconds(demuxer);
            return;
        }
        if (first->best_effort_timestamp != AV_NOPTS_VALUE) {
            origin_ = to_seconds(first->best_effort_timestamp, frames_.stream());
        }
        first_aspect_ = first->sample_aspect_ratio;
        start_with(std::move(first));
    }

    ImagePtr frame_at(double seconds) {
        show(seconds);
        return whole_image();
    }

    ImagePtr view_at(double seconds, const FrameView& view) {
        show(seconds);
        if (view.is_whole(upright(track_.stored_size, track_.orientation))) return whole_image();
        return views_.get(view, [&] {
            std::optional<Image> image = view_of_planes(*run_.back().frame, view);
            return std::make_shared<const Image>(image ? std::move(*image)
                                                       : image_in_view(*whole_image(), view));
        });
    }

private:
    /// Moves to `seconds`, and forgets the images of any other frame or field.
    void show(double seconds) {
        const Field field = move_to(seconds);
        if (image_seconds_ == run_.back().seconds && image_field_ == field) return;
        image_ = nullptr;
        views_.clear();
        image_seconds_ = run_.back().seconds;
        image_field_ = field;
    }

    ImagePtr whole_image() {
        if (!image_) image_ = std::make_shared<const Image>(image_of(run_.back(), image_field_));
        return image_;
    }

    /// Returns nothing if the whole frame must be converted first, or if that is faster, as it is
    /// for a large crop.
    std::optional<Image> view_of_planes(const AVFrame& frame, const FrameView& view) const {
        const Size size = track_.stored_size;
        const bool is_as_stored =
            Size{frame.width, frame.height} == size && shown_size(frame) == size;
        const bool is_large = !view.averages() && 3 * view.size.area() > size.area();
        if (is_interlaced(frame) || !is_as_stored || is_large) return std::nullopt;
        std::optional<Image> image =
            color_.to_srgb(frame, as_stored(view, size, track_.orientation));
        if (!image) return std::nullopt;
        return upright(std::move(*image), track_.orientation);
    }

    /// Makes the frame at `seconds` the last of `run_`, and returns the field that shows then.
    Field move_to(double seconds) {
        const double wanted = std::clamp(seconds, 0.0, limits::kSeconds) + kTimeSlack;
        const double fall = std::exchange(last_wanted_, wanted) - wanted;
        while (!run_.empty() && (fall < 0 || wanted < run_.back().seconds)) run_.pop_back();
        if (run_.empty()) decode_run(wanted, fall > 0 && fall < kSeekThresholdSeconds);
        return run_.back().field_at(wanted);
    }

    /// Fills `run_` with the wanted frame and, in reverse playback, the frames before it.
    void decode_run(double wanted, bool is_backwards) {
        const bool is_behind = !current_.frame || wanted < current_.seconds;
        const std::size_t max =
            is_backwards && is_behind && current_.frame ? frames_in_run(*current_.frame) : 1;
        const bool seeks = is_behind || is_worth_seeking(wanted);
        const bool expects_interlacing = has_seen_interlacing_;
        if (seeks) seek(std::max(kTimeSlack, wanted - static_cast<double>(max - 1) * period()));
        if (seeks && max == 1 && !expects_interlacing) {
            frames_.skip_until(origin_ + wanted - kTimeSlack);
        }
        std::deque<FrameWindow> run;
        for (;; advance()) {
            if (run.size() == max) run.pop_front();
            const bool needs_next = is_interlaced(*current_.frame);
            run.push_back({shared(previous_), shared(current_.frame),
                           needs_next ? shared(next_.frame) : nullptr, current_.seconds,
                           second_field_seconds()});
            if (!next_.frame || next_.seconds > wanted) break;
        }
        if (seeks && has_seen_interlacing_ && !expects_interlacing) {
            current_ = {};  // Seek again, to get the previous frame as well.
            return decode_run(wanted, is_backwards);
        }
        const bool lacks_previous = is_interlaced(*current_.frame) && !previous_;
        if (seeks && lacks_previous && next_.frame && wanted > current_.seconds + 2 * period()) {
            // The frame lasts so long that the seek did not reach the previous one.
            const double start = std::exchange(current_, {}).seconds;
            return decode_run(start + kTimeSlack, is_backwards);
        }
        if (is_behind_damage(wanted)) {
            if (seeks || !is_worth_seeking(wanted)) std::rethrow_exception(damage_);
            return decode_run(wanted, is_backwards);  // A key frame may follow the damage.
        }
        // The frame that a seek lands on has no previous frame for deinterlacing.
        const FrameWindow& first = run.front();
        if (run.size() > 1 && is_interlaced(*first.frame) && !first.previous) run.pop_front();
        run_ = std::move(run);
    }

    bool is_behind_damage(double wanted) const {
        return damage_ && wanted >= current_.seconds + period();
    }

    double period() const { return 1 / track_.fps.value(); }

    /// The start of the second field: half a nominal period in, or halfway to an early next frame.
    /// If the next frame is so late that the stated rate may be the field rate, it is a whole
    /// period in.
    double second_field_seconds() const {
        const double gap = next_.frame ? next_.seconds - current_.seconds : period();
        return current_.seconds + (gap > 1.75 * period() ? period() : std::min(gap, period()) / 2);
    }

    double seconds_of(const AVFrame& frame, double otherwise) const {
        if (frame.best_effort_timestamp == AV_NOPTS_VALUE) return otherwise;
        const double stored = to_seconds(frame.best_effort_timestamp, frames_.stream()) - origin_;
        return due_seconds(stored, track_.fps, frames_.stream());
    }

    AvFrame first_frame() {
        AvFrame frame = frames_.next();
        if (!frame)
            refuse(frames_.demuxer().file(), "it is cut short or damaged: no frame can be read");
        return frame;
    }

    void start_with(AvFrame frame) {
        next_.seconds = seconds_of(*frame, 0);
        next_.frame = std::move(frame);
        current_ = {};
        damage_ = nullptr;
        advance();
    }

    void advance() {
        previous_ = std::move(current_.frame);
        current_ = std::exchange(next_, {});
        if (is_interlaced(*current_.frame)) {
            has_seen_interlacing_ = true;
        } else {
            previous_.reset();
        }
        try {
            next_.frame = frames_.next();
        } catch (const InputError&) {
            damage_ = std::current_exception();  // Thrown only if the render gets that far.
        }
        if (!next_.frame) return;
        const double expected = current_.seconds + period();
        next_.seconds = seconds_of(*next_.frame, expected);
        // Timestamps may restart at a splice that Discontinuities did not detect.
        if (next_.seconds < current_.seconds) next_.seconds = expected;
    }

    bool is_worth_seeking(double wanted) const {
        if (!frames_.demuxer().can_seek()) return false;
        if (!next_.frame) return is_behind_damage(wanted);
        if (wanted < next_.seconds + seek_threshold_) return false;
        // Matroska loads its index at the first seek, so a missing entry proves nothing.
        AVStream& stream = frames_.stream();
        const auto ticks = std::llround((origin_ + next_.seconds) / av_q2d(stream.time_base));
        const AVIndexEntry* key = avformat_index_get_entry_from_timestamp(&stream, ticks + 1, 0);
        if (key != nullptr) return to_seconds(key->timestamp, stream) - origin_ <= wanted;
        return !seeking_lost_ground_;
    }

    void seek(double wanted) {
        const double left = current_.seconds;
        // Deinterlacing needs the frame before as well.
        const double lead = has_seen_interlacing_ ? 2 * period() : 0;
        current_ = {};
        for (double margin = lead;; margin = 2 * margin + 0.25) {
            frames_.seek(origin_ + wanted - margin);
            const bool is_at_start = margin > wanted;
            // With gradual decoder refresh, the first complete frame comes late, or never.
            AvFrame frame = is_at_start ? first_frame() : frames_.next();
            if (!frame) continue;
            start_with(std::move(frame));
            if (is_at_start || current_.seconds <= wanted - lead) break;
        }
        seeking_lost_ground_ = wanted > left && current_.seconds <= left;
    }

    /// The largest size within the track's size that has this frame's aspect ratio. A recording's
    /// aspect ratio changes when a window is resized or a phone is rotated.
    Size shown_size(const AVFrame& frame) const {
        const Size size = track_.stored_size;
        const bool has_aspects = first_aspect_.num > 0 && frame.sample_aspect_ratio.num > 0;
        const double widening =
            has_aspects ? av_q2d(frame.sample_aspect_ratio) / av_q2d(first_aspect_) : 1;
        const double wider = widening * frame.width * size.height / frame.height / size.width;
        // A size rounded to even numbers, such as 854x480, counts as the same aspect ratio.
        if (std::abs(wider - 1) < 0.01) return size;
        const auto shrunk = [](int side, double factor) {
            return static_cast<int>(std::lround(std::clamp<double>(side * factor, 1, side)));
        };
        return {shrunk(size.width, wider), shrunk(size.height, 1 / wider)};
    }

    Image image_of(const FrameWindow& window, Field field) const {
        const AVFrame& frame = *window.frame;
        check_size(frames_.demuxer().file(), {frame.width, frame.height});
        Image image = is_interlaced(frame)
                          ? color_.to_srgb(*deinterlaced(window.previous.get(), frame,
                                                         window.next.get(), field))
                          : color_.to_srgb(frame);
        const Size size = track_.stored_size;
        const Size shown = shown_size(frame);
        if (image.size() != size || shown != size) {
            image = letterboxed(image, shown, size, track_.has_alpha);
        }
        return upright(std::move(image), track_.orientation);
    }

    Decoder frames_;
    VideoTrackInfo track_;
    FrameColor color_;
    double seek_threshold_;
    double origin_ = 0;              ///< The first frame's file timestamp.
    AVRational first_aspect_{0, 1};  ///< The first frame's sample aspect ratio.
    AvFrame previous_;
    TimedFrame current_;
    TimedFrame next_;                    ///< Empty at the end, and at damage.
    std::exception_ptr damage_;          ///< The error from decoding the next frame.
    bool seeking_lost_ground_ = false;   ///< Key frames are too far apart for forward seeks.
    bool has_seen_interlacing_ = false;  ///< From frames, as container tags are unreliable.
    std::deque<FrameWindow> run_;        ///< Consecutive frames, up to the last requested.
    double last_wanted_ = 0;
    ImagePtr image_;
    ViewCache views_;
    double image_seconds_ = 0;
    Field image_field_ = Field::First;
};

VideoReader::VideoReader(const std::filesystem::path& path, ProfileUse use, Access access) {
    if (has_image_decoder(InputFile(path))) {
        animation_ = std::make_unique<AnimationReader>(path, use);
    } else {
        decoder_ = std::make_unique<Impl>(path, use, access);
    }
}

VideoReader::~VideoReader() = default;

ImagePtr VideoReader::frame_at(double seconds) {
    return animation_ ? animation_->frame_at(seconds) : decoder_->frame_at(seconds);
}

ImagePtr VideoReader::view_at(double seconds, const FrameView& view) {
    if (decoder_) return decoder_->view_at(seconds, view);
    return animation_views_.get(view, animation_->frame_at(seconds));
}

std::vector<double> key_frames_before(const std::filesystem::path& path,
                                      std::vector<double> times) {
    if (has_image_decoder(InputFile(path))) return std::vector<double>(times.size());
    Decoder frames(path, AVMEDIA_TYPE_VIDEO);
    if (!frames.demuxer().can_seek()) return std::vector<double>(times.size());
    const double origin = std::max(frames.key_seconds(), first_seconds(frames.stream()));
    for (double& time : times) {
        if (time > 0) frames.seek(origin + time);
        time = time > 0 ? std::max(frames.key_seconds() - origin, 0.0) : 0;
    }
    return times;
}

}  // namespace retrofx::media
