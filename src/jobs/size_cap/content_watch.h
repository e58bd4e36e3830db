#pragma once

#include "jobs/size_cap/content.h"
#include "media/write/sink.h"

namespace retrofx::jobs::size_cap {

/// Hands frames on to another sink, and notes what they hold.
class ContentWatch final : public media::FrameSink {
public:
    ContentWatch(media::FrameSink& sink, media::Format format) : sink_(sink), format_(format) {}

    void write(const media::Frame& frame) override;
    media::Written finish() override { return sink_.finish(); }
    void commit() override { sink_.commit(); }

    const Content& content() const { return content_; }

private:
    media::FrameSink& sink_;
    media::Format format_;
    Content content_{.motion = Motion::None, .is_lossless = format_ == media::Format::Gif};
    ImagePtr last_;
    bool last_changed_ = false;
};

}  // namespace retrofx::jobs::size_cap
