#include "effects/sources/footage/known_videos.h"

#include <cstdint>
#include <map>
#include <mutex>
#include <system_error>
#include <tuple>
#include <utility>

#include "io/input_file.h"
#include "media/read/video_reader.h"

namespace retrofx::effects {

struct RelayReader::Position {
    Position(std::shared_ptr<const KnownVideo> known, media::ProfileUse how)
        : video(std::move(known)), use(how), reader(video->path, how) {}

    std::shared_ptr<const KnownVideo> video;
    media::ProfileUse use;
    media::VideoReader reader;
    double seconds = 0;  ///< Of the latest request.
};

namespace {

struct VideoMemory {
    using Key = std::tuple<std::filesystem::path, media::ProfileUse, std::int64_t,
                           std::filesystem::file_time_type>;

    std::mutex mutex;
    int users = 0;
    std::map<Key, std::shared_ptr<KnownVideo>> videos;
    std::unique_ptr<RelayReader::Position> left;  ///< Only one, because a decoder is large.
};

VideoMemory& video_memory() {
    static VideoMemory memory;
    return memory;
}

/// The reader that was left, if it need not go back. It would take that for reverse playback.
std::unique_ptr<RelayReader::Position> take_reader(const KnownVideo& video, media::ProfileUse use,
                                                   double seconds) {
    VideoMemory& memory = video_memory();
    const std::scoped_lock lock(memory.mutex);
    std::unique_ptr<RelayReader::Position> left = std::move(memory.left);
    if (left && (left->video.get() != &video || left->use != use || left->seconds > seconds))
        left.reset();
    return left;
}

}  // namespace

KnownVideos::KnownVideos() {
    VideoMemory& memory = video_memory();
    const std::scoped_lock lock(memory.mutex);
    ++memory.users;
}

KnownVideos::~KnownVideos() {
    VideoMemory& memory = video_memory();
    const std::scoped_lock lock(memory.mutex);
    if (--memory.users > 0) return;
    memory.videos.clear();
    memory.left.reset();
}

std::shared_ptr<KnownVideo> KnownVideo::open(const std::filesystem::path& path,
                                             media::ProfileUse use) {
    const InputFile file(path);  // Every job checks and logs its own inputs.
    std::error_code built_in;
    const VideoMemory::Key key{path, use, file.size(), last_write_time(path, built_in)};
    VideoMemory& memory = video_memory();
    const std::scoped_lock lock(memory.mutex);
    if (memory.videos.contains(key)) return memory.videos.at(key);
    auto video =
        std::make_shared<KnownVideo>(KnownVideo{path, media::probe(path), memory.users > 0, {}});
    if (video->is_shared) memory.videos.emplace(key, video);
    return video;
}

RelayReader::RelayReader(std::shared_ptr<const KnownVideo> video, media::ProfileUse use)
    : video_(std::move(video)), use_(use) {}

RelayReader::~RelayReader() {
    VideoMemory& memory = video_memory();
    const std::scoped_lock lock(memory.mutex);
    if (memory.users > 0 && position_) memory.left = std::move(position_);
}

ImagePtr RelayReader::view_at(double seconds, const FrameView& view) {
    // It is held locally, so that a reader that throws is not passed on.
    std::unique_ptr<Position> position =
        position_ ? std::move(position_) : take_reader(*video_, use_, seconds);
    if (!position) position = std::make_unique<Position>(video_, use_);
    ImagePtr image = position->reader.view_at(seconds, view);
    position->seconds = seconds;
    position_ = std::move(position);
    return image;
}

}  // namespace retrofx::effects
