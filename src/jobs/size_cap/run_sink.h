#pragma once

#include <utility>

#include "jobs/size_cap/sampling.h"
#include "media/write/formats.h"

namespace retrofx::jobs::size_cap {

/// Measures the encoded size of a sample run and of its head, and keeps no file. Encoders use much
/// memory, so each exists only while it receives frames.
class RunSink final : public media::FrameSink {
public:
    RunSink(media::Output output, media::SinkSettings settings, SampleRun& run)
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
    SampleRun& run_;
    FrameIndex taken_ = 0;
    std::unique_ptr<media::FrameSink> whole_;
    std::unique_ptr<media::FrameSink> head_;
};

}  // namespace retrofx::jobs::size_cap
