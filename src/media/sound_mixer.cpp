#include "media/sound_mixer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "media/reversed_sound.h"

namespace retrofx::media {
namespace {

std::int64_t sample_at(double seconds) {
    return std::llround(std::clamp(seconds, -limits::kSeconds, limits::kSeconds) * kSampleRate);
}

void clip_to_range(std::span<float> samples) {
    for (float& sample : samples) sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
}

}  // namespace

/// One clip. Its file is open only while it plays.
class SoundMixer::Voice {
public:
    explicit Voice(SoundClip clip)
        : clip_(std::move(clip)), position_(sample_at(clip_.start)), end_(sample_at(clip_.end)) {}

    bool is_over_at(std::int64_t sample) const { return sample >= end_; }

    /// Adds to a block that begins at the render's sample `first`. Whatever comes before the first
    /// block is played unheard, so that a part of a render has exactly the whole's samples.
    void add_to(std::int64_t first, std::span<float> left, std::span<float> right) {
        const std::int64_t stop = std::min(end_, first + std::ssize(left));
        if (stop <= first) return;
        for (; position_ < stop; ++position_) {
            if (unread_.empty() && !refill()) return;
            const StereoSample sample = unread_.front();
            unread_ = unread_.subspan(1);
            if (position_ < first) continue;
            const float level = gain();
            left[position_ - first] += level * sample.left;
            right[position_ - first] += level * sample.right;
        }
    }

private:
    bool refill() {
        if (clip_.is_reversed) {
            if (!reversed_) reversed_.emplace(clip_);
            unread_ = reversed_->next();
        } else {
            if (!reader_) reader_.emplace(clip_.path, clip_.skip, clip_.speed);
            unread_ = reader_->next();
        }
        if (unread_.empty()) end_ = position_;
        return !unread_.empty();
    }

    float gain() const {
        const auto ramp = [](double elapsed, double length) {
            return length > 0 ? std::clamp(elapsed / length, 0.0, 1.0) : 1.0;
        };
        const double now = static_cast<double>(position_) / kSampleRate;
        return static_cast<float>(clip_.volume * ramp(now - clip_.start, clip_.fade_in) *
                                  ramp(clip_.end - now, clip_.fade_out));
    }

    SoundClip clip_;
    std::int64_t position_;  ///< The render's sample that `unread_` begins with.
    std::int64_t end_;
    std::optional<PacedSoundReader> reader_;
    std::optional<ReversedSoundReader> reversed_;
    std::span<const StereoSample> unread_;
};

SoundMixer::SoundMixer(std::vector<SoundClip> clips, std::int64_t first_sample)
    : next_sample_(first_sample) {
    for (SoundClip& clip : clips) voices_.push_back(std::make_unique<Voice>(std::move(clip)));
}

SoundMixer::~SoundMixer() = default;

void SoundMixer::read(std::span<float> left, std::span<float> right) {
    expect(left.size() == right.size(), "as many samples on the left as on the right");
    std::fill(left.begin(), left.end(), 0.0F);
    std::fill(right.begin(), right.end(), 0.0F);
    for (const auto& voice : voices_) voice->add_to(next_sample_, left, right);
    next_sample_ += std::ssize(left);
    std::erase_if(voices_, [&](const auto& voice) { return voice->is_over_at(next_sample_); });
    clip_to_range(left);
    clip_to_range(right);
}

}  // namespace retrofx::media
