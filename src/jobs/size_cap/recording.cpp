#include "jobs/size_cap/recording.h"

#include "base/error.h"
#include "io/temp_files.h"

namespace retrofx::jobs::size_cap {
namespace {

constexpr double kMaxRecordingBytes = 512 << 20;

}  // namespace

bool is_recordable(const Constraints& constraints, const Candidate& candidate) {
    const auto pixels = static_cast<double>(candidate.size.area() *
                                            constraints.frames_at(candidate.stride).count());
    return constraints.format->has_quality &&
           pixels * (constraints.format->takes_yuv420 ? 1.5 : 4) <= kMaxRecordingBytes;
}

Recording::Recording() {
    const int descriptor = temp_files::open_unnamed();
    if (descriptor >= 0) file_.reset(::fdopen(descriptor, "w+"));
    if (file_) std::setvbuf(file_.get(), nullptr, _IONBF, 0);  // So that write errors show at once.
}

void Recording::add(const media::Frame& frame) {
    if (!file_) return;
    is_repeat_.push_back(frame.rgba == last_.rgba && frame.yuv420 == last_.yuv420);
    last_ = frame;
    if (is_repeat_.back()) return;
    const auto bytes = (frame.yuv420 ? frame.yuv420 : frame.rgba)->bytes();
    if (std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1) file_.reset();
}

media::Frame Recording::next() {
    if (is_repeat_.at(position_++)) return last_;
    ImagePtr& last = last_.yuv420 ? last_.yuv420 : last_.rgba;
    const auto image = std::make_shared<Image>(last->size(), last->format());
    if (std::fread(image->bytes().data(), image->bytes().size(), 1, file_.get()) != 1) {
        throw WorkError("cannot read the rendered frames back from a temporary file");
    }
    last = image;
    return last_;
}

void Recording::rewind() {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) {
        throw WorkError("cannot rewind the temporary file of rendered frames");
    }
    position_ = 0;
}

}  // namespace retrofx::jobs::size_cap
