#pragma once

#include "jobs/size_cap/content.h"
#include "media/write/formats.h"

namespace retrofx::jobs::size_cap {

/// Forwards frames to another sink, and analyses their Content.
class ContentAnalyzer final : public media::FrameSink {
public:
    ContentAnalyzer(media::FrameSink& sink, const media::CodecModel& codec_model)
        : sink_(sink), stores_exactly_(codec_model.stores_exactly) {}

    void write(const media::Frame& frame) override;
    media::Written finish() override { return sink_.finish(); }
    void commit() override { sink_.commit(); }

    const Content& content() const { return content_; }

private:
    media::FrameSink& sink_;
    bool (*stores_exactly_)(const Image& frame);
    Content content_{.motion = Motion::None, .is_lossless = stores_exactly_ != nullptr};
    ImagePtr last_;
    bool last_changed_ = false;
};

}  // namespace retrofx::jobs::size_cap
