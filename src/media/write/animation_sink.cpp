#include "media/write/animation_sink.h"

#include <cerrno>
#include <cmath>
#include <deque>
#include <fstream>
#include <future>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/frame_times.h"
#include "io/commit.h"
#include "io/file_context.h"
#include "io/pending_file.h"

namespace retrofx::media {
namespace {

/// Browsers play a delay of 10 ms or less as 100 ms.
constexpr int kMinDelayMs = 11;
constexpr double kMaxFps = 90;

/// A delay that both WebP and APNG can store.
constexpr double kMaxDelaySeconds = 10'000;

/// At a constant frame rate, the sink keeps one frame in this many.
FrameIndex animation_stride(Rational fps) {
    return static_cast<FrameIndex>(std::ceil(fps.value() / kMaxFps));
}

class AnimationSink final : public FrameSink {
public:
    AnimationSink(const std::string& name, const SinkSettings& settings,
                  std::unique_ptr<const AnimationContainer> format)
        : settings_(settings),
          stride_(animation_stride(settings.fps)),
          format_(std::move(format)),
          patcher_(format_->tolerance()),
          file_(name),
          stream_(file_.temporary(), std::ios::binary) {
        if (!settings.timestamps.empty()) {
            schedule_.emplace(FrameTimes(settings.fps, settings.timestamps), settings.frames, 1000,
                              kMinDelayMs);
        }
        append(format_->header(totals_));
    }

    void write(const Frame& frame) override {
        const std::optional<double> start = next_start();
        if (!start || frame.rgba == latest_.lock()) return;
        latest_ = frame.rgba;

        std::optional<Patch> patch = patcher_.patch_for(*frame.rgba);
        if (!patch) return;
        totals_.has_alpha = totals_.has_alpha || !is_opaque(patch->pixels);
        if (!waiting_.empty()) waiting_.back().until = *start;
        if (waiting_.size() > encoder_threads()) store_oldest();
        waiting_.push_back({compress(std::move(*patch)), *start});
    }

    Written finish() override {
        const double end = schedule_ ? static_cast<double>(schedule_->end()) / 1000
                                     : seconds_at(std::max(next_frame_, stride_), settings_.fps);
        waiting_.back().until = end + settings_.hold;
        while (!waiting_.empty()) store_oldest();
        append(format_->trailer());
        stream_.seekp(0) << format_->header(totals_);
        stream_.close();
        check();

        Written written{settings_.size, totals_.bytes};
        written.length = Length{totals_.frames, std::round(1000 * end) / 1000};
        if (stride_ > 1 && !schedule_) {
            written.warnings.push_back(fmt::format(
                "{} keeps one frame in {}, since browsers slow down more than {} a second",
                quote(file_.destination().string()), stride_, kMaxFps));
        }
        return written;
    }

    void commit() override { file_.commit(); }

private:
    using EncodedPatch = AnimationContainer::EncodedPatch;

    struct Waiting {
        std::future<EncodedPatch> patch;
        double from = 0;
        double until = 0;
    };

    /// The next frame's start in seconds, or nullopt if that frame is dropped.
    std::optional<double> next_start() {
        if (schedule_) {
            const std::optional<std::int64_t> start_ms = schedule_->next_start();
            return start_ms ? std::optional(static_cast<double>(*start_ms) / 1000) : std::nullopt;
        }
        const FrameIndex index = next_frame_++;
        const bool has_time = index % stride_ == 0 && index + stride_ <= settings_.frames.count();
        if (index > 0 && !has_time) return std::nullopt;
        return seconds_at(index, settings_.fps);
    }

    std::future<EncodedPatch> compress(Patch patch) const {
        return start_thread([this, own = std::move(patch)]() mutable {
            const Patch done = std::move(own);  // Frees the pixels before the future is read.
            return EncodedPatch{done.at, done.pixels.size(), done.is_overlay,
                                format_->compress(done.pixels)};
        });
    }

    void store_oldest() {
        Waiting& oldest = waiting_.front();
        const EncodedPatch patch = oldest.patch.get();
        // A longer delay is split by repeating the patch, which leaves the image unchanged.
        const auto parts =
            static_cast<int>(std::ceil((oldest.until - oldest.from) / kMaxDelaySeconds));
        // APNG can store any fraction, but Chromium truncates each delay to milliseconds.
        const auto start_ms = [&](int part) {
            return std::llround(
                1000 * std::lerp(oldest.from, oldest.until, static_cast<double>(part) / parts));
        };
        for (int part = 0; part < parts; ++part) {
            append(format_->frame(patch, totals_.frames++, start_ms(part + 1) - start_ms(part)));
        }
        waiting_.pop_front();
    }

    void append(const std::string& bytes) {
        stream_ << bytes;
        totals_.bytes += std::ssize(bytes);
        check();
    }

    void check() const {
        if (!stream_) fail_to_write(file_.destination(), system_message(errno));
    }

    SinkSettings settings_;
    FrameIndex stride_;
    std::optional<DelaySchedule> schedule_;  ///< Replaces the stride at a variable frame rate.
    std::unique_ptr<const AnimationContainer> format_;
    Patcher patcher_;
    PendingFile file_;
    std::ofstream stream_;
    AnimationContainer::Totals totals_;
    FrameIndex next_frame_ = 0;
    std::weak_ptr<const Image> latest_;
    /// Declared last, so that its threads end before `format_` is destroyed.
    std::deque<Waiting> waiting_;
};

}  // namespace

double animation_fps(Rational fps) {
    return fps.value() / static_cast<double>(animation_stride(fps));
}

std::unique_ptr<FrameSink> open_animation_sink(const std::string& name,
                                               const SinkSettings& settings,
                                               std::unique_ptr<const AnimationContainer> format) {
    return std::make_unique<AnimationSink>(name, settings, std::move(format));
}

}  // namespace retrofx::media
