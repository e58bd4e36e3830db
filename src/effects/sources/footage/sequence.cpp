#include "media/read/sequence.h"

#include <future>
#include <map>
#include <optional>
#include <thread>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "effects/sources/footage/footage.h"
#include "io/file_context.h"
#include "media/read/image/still.h"
#include "scene/frame_rate.h"

namespace retrofx::effects {
namespace {

using Files = std::vector<std::filesystem::path>;

/// The files of a sequence, and when each plays.
struct Reel {
    Files files;
    Rational fps;
    Playback playback;

    FrameIndex index_in_clip(double seconds) const {
        return std::min(frame_showing(seconds, fps), std::ssize(files) - 1);
    }
    FrameIndex index_at(double played) const {
        return index_in_clip(playback.time_in_clip(played));
    }
    FrameIndex first_index() const { return index_at(-playback.lead_seconds()); }
    FrameIndex last_index() const { return index_in_clip(playback.clamped(limits::kSeconds)); }

    ImagePtr read(FrameIndex index, Size size, media::ProfileUse use) const {
        const std::filesystem::path& file = files.at(index);
        auto image = std::make_shared<const Image>(media::read_still(file, use));
        if (image->size() != size) {
            throw InputError(quote(file.string()) + " is not of the sequence's size");
        }
        return image;
    }
};

/// Checks that every image shown is a still of the first one's size, and returns their joint info.
media::MediaInfo probe_shown(const Builder& builder, const Reel& reel, media::MediaInfo all) {
    const param::Setting& path = builder["path"];
    const Clock& clock = builder.clock();
    // A blended frame also shows the images up to the next frame's.
    const FrameIndex past = builder["interpolation"].text() == "blend" ? 1 : 0;
    const FrameIndex last = std::min(
        reel.index_at(seconds_at(clock.frames.end - 1 + past, clock.fps) - clock.start) + past,
        reel.last_index());
    for (FrameIndex index = reel.first_index(); index <= last; ++index) {
        const std::filesystem::path& file = reel.files.at(index);
        const media::MediaInfo info = probe_at(path, file);
        if (!info.is_still)
            path.fail(file.string() + " is animated, so it cannot be in a sequence");
        if (info.size != all.size) {
            path.fail(fmt::format("{} is {}, but the sequence's first picture is {}", file.string(),
                                  to_string(info.size), to_string(all.size)));
        }
        all.may_be_transparent |= info.may_be_transparent;
    }
    return all;
}

/// Reads a reel's images. While they are asked for in turn, it decodes the next ones on other
/// cores.
class ReelReader {
public:
    ReelReader(Reel reel, Size size, media::ProfileUse use)
        : reel_(std::move(reel)), size_(size), use_(use) {}

    ImagePtr image_at(double seconds) {
        const FrameIndex index = reel_.index_in_clip(seconds);
        if (index == shown_) return image_;
        std::erase_if(ahead_, [&](const auto& each) { return each.first < index; });
        if (shown_ && index == *shown_ + 1) read_ahead_of(index);
        const auto early = ahead_.extract(index);
        image_ = early ? early.mapped().get() : reel_.read(index, size_, use_);
        shown_ = index;
        return image_;
    }

private:
    void read_ahead_of(FrameIndex index) {
        constexpr std::int64_t kMaxPixelsAhead = 20'000'000;
        const auto count = std::min(FrameIndex{std::thread::hardware_concurrency()} - 1,
                                    kMaxPixelsAhead / size_.area());
        for (FrameIndex next = index + 1; next <= std::min(index + count, reel_.last_index());
             ++next) {
            if (!ahead_.contains(next))
                ahead_[next] = start_thread([this, next] { return reel_.read(next, size_, use_); });
        }
    }

    Reel reel_;
    Size size_;
    media::ProfileUse use_;
    std::optional<FrameIndex> shown_;
    ImagePtr image_;
    std::map<FrameIndex, std::future<ImagePtr>> ahead_;  ///< Last, so that its threads end first.
};

ViewReader reader_of(const Reel& reel, Size size, media::ProfileUse use) {
    return [reader = std::make_shared<ReelReader>(reel, size, use), views = ViewCache()](
               double seconds, const FrameView& view) mutable {
        return views.get(view, reader->image_at(seconds));
    };
}

Source open_sequence(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    const param::Setting& path = settings["path"];
    const media::Sequence found =
        path.location.blame([&] { return media::find_sequence(path.path()); });
    scene.warnings.insert(scene.warnings.end(), found.warnings.begin(), found.warnings.end());

    const Rational fps = read_frame_rate(settings["fps"]).value_or(canvas.fps);
    const Reel reel{found.files, fps,
                    Playback(settings, seconds_at(std::ssize(found.files), fps), fps, canvas)};
    const media::MediaInfo info = probe_at(path, reel.files.at(reel.first_index()));
    const auto open = [reel, size = info.size, use = profile_use_of(settings, canvas)] {
        return [=](double seconds) { return reel.read(reel.index_in_clip(seconds), size, use); };
    };
    const Framing framing(settings, info, reel.playback.clip(open), canvas, scene);
    Source source = framing.source();
    source.fps = fps;
    source.has_default_size = true;
    source.has_video_rate = settings["fps"].has_value();
    source.seconds = reel.playback.seconds();
    source.footage_speed = reel.playback.speed();
    source.draw = [=](const Builder& builder, Size) {
        const media::ProfileUse use = profile_use_of(builder.settings(), builder.canvas());
        return add_footage(builder, probe_shown(builder, reel, info), reel.playback, framing,
                           [=] { return reader_of(reel, info.size, use); });
    };
    return source;
}

}  // namespace

SourceSpec sequence_source() {
    const param::Table own{
        param::path("path", "A folder, or a pattern such as `shot%04d.png` or `shot*.png`.")
            .required(),
        frame_rate_spec("The frame rate at which the images were captured. By default each image "
                        "is one frame of the render."),
        color_profile_spec(),
    };
    return {
        {.name = "sequence",
         .summary = "Numbered image files, played in order.",
         .example = R"({"type": "sequence", "path": "frames", "fps": 60})",
         .params = own + Framing::params() + playback_params()},
        open_sequence,
    };
}

}  // namespace retrofx::effects
