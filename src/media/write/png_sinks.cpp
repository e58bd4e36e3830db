#include <deque>
#include <future>
#include <utility>

#include "base/error.h"
#include "io/file_context.h"
#include "io/pending_file.h"
#include "media/write/formats.h"
#include "media/write/numbered_name.h"
#include "media/write/pending_frames.h"
#include "media/write/png_mark.h"
#include "png/encoder.h"

namespace retrofx::media {
namespace {

std::string frame_mark(FrameIndex frame) {
    return "frame " + std::to_string(frame);
}

class PngSink final : public FrameSink {
public:
    explicit PngSink(const std::string& name) : file_(name) {}

    void write(const Frame& frame) override {
        expect(written_.bytes == 0, "one frame for a single PNG");
        const std::string bytes = png::encode(*frame.rgba);
        file_.write(bytes);
        written_ = {frame.rgba->size(), std::ssize(bytes)};
    }

    Written finish() override { return written_; }
    void commit() override { file_.commit(); }

private:
    PendingFile file_;
    Written written_;
};

class PngSequenceSink final : public FrameSink {
public:
    PngSequenceSink(const std::string& name, const SinkSettings& settings)
        : files_(NumberedName::parse(name).value(), settings.frames.begin),
          written_{settings.size} {}

    void write(const Frame& frame) override {
        if (frame.rgba != latest_image_) {
            latest_image_ = frame.rgba;
            latest_file_ = start_thread([image = frame.rgba]() mutable {
                return png::encode(*std::exchange(image, nullptr));
            });
        }
        encoding_.push_back(latest_file_);
        if (encoding_.size() >= encoders_) store_oldest();
    }

    Written finish() override {
        while (!encoding_.empty()) store_oldest();
        return written_;
    }

    void commit() override { files_.commit(); }

private:
    void store_oldest() {
        const std::string bytes = with_mark(encoding_.front().get(), frame_mark(files_.next()));
        files_.add(bytes);
        written_.bytes += std::ssize(bytes);
        encoding_.pop_front();
    }

    PendingFrames files_;
    Written written_;
    std::size_t encoders_ = encoder_threads();
    ImagePtr latest_image_;
    std::shared_future<std::string> latest_file_;
    std::deque<std::shared_future<std::string>> encoding_;
};

std::unique_ptr<FrameSink> open_png_sink(const std::string& name,
                                         const SinkSettings& /*settings*/) {
    return std::make_unique<PngSink>(name);
}

std::unique_ptr<FrameSink> open_png_sequence_sink(const std::string& name,
                                                  const SinkSettings& settings) {
    return std::make_unique<PngSequenceSink>(name, settings);
}

bool is_own_png_frame(const std::filesystem::path& file, FrameIndex frame) {
    return has_mark(file, frame_mark(frame));
}

}  // namespace

Format png_format() {
    return {
        .name = "png",
        .title = "PNG",
        .extension = ".png",
        .kind = FormatKind::StillImage,
        .open = open_png_sink,
        .is_lossless = true,
        .codec_model = CodecModel{.bytes_per_pixel = 1},
        .preview = Preview::Image,
    };
}

Format png_sequence_format() {
    return {
        .name = "png-sequence",
        .title = "PNG sequence",
        .extension = ".png",
        .kind = FormatKind::ImageSequence,
        .open = open_png_sequence_sink,
        .is_lossless = true,
        .is_own_frame = is_own_png_frame,
        .preview = Preview::Image,
    };
}

}  // namespace retrofx::media
