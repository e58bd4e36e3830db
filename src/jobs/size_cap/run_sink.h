#pragma once

#include <utility>

#include "jobs/size_cap/sampling.h"
#include "media/write/sink.h"

namespace retrofx::jobs::size_cap {

/// Weighs a run and its head, and keeps no file. Encoders are large, so each lives only while it
/// has frames to take.
class RunSink final : public media::FrameSink {
public:
    RunSink(media::Output output, media::SinkSettings settings, Run& run)
        : output_(std::move(output)), settings_(std::move(settings)), run_(run) {}

    void write(const media::Frame& frame) override {
        if (taken_ == 0) {
            whole_ = open(run_.frames.count());
            head_ = open(run_.head_count);
        }
        whole_->write(frame);
        if (head_) head_->write(frame);
        if (++taken_ == run_.head_count) run_.head_bytes = std::exchange(head_, {})->finish().bytes;
    }

    media::Written finish() override {
        run_.bytes = std::exchange(whole_, {})->finish().bytes;
        return {};
    }

    void commit() override {}

private:
    std::unique_ptr<media::FrameSink> open(FrameIndex count) {
        settings_.frames = {run_.frames.begin, run_.frames.begin + count};
        return media::open_sink(output_, settings_);
    }

    media::Output output_;
    media::SinkSettings settings_;
    Run& run_;
    FrameIndex taken_ = 0;
    std::unique_ptr<media::FrameSink> whole_;
    std::unique_ptr<media::FrameSink> head_;
};

}  // namespace retrofx::jobs::size_cap
