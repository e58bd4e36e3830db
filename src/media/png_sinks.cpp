#include <cstdio>
#include <deque>
#include <future>
#include <utility>

#include <fmt/core.h>

#include "base/commit.h"
#include "base/error.h"
#include "base/pending_file.h"
#include "media/format_sinks.h"
#include "media/numbered_name.h"
#include "media/png_encoder.h"
#include "media/png_mark.h"

namespace retrofx::media {
namespace {

namespace fs = std::filesystem;

class PngSink final : public FrameSink {
public:
    explicit PngSink(const std::string& name) : file_(name) {}

    void write(const Frame& frame) override {
        expect(written_.bytes == 0, "one frame for a single PNG");
        const std::string bytes = encode_png(*frame.rgba);
        file_.write(bytes);
        written_ = {frame.rgba->size(), std::ssize(bytes)};
    }

    Written finish() override { return written_; }
    void commit() override { file_.commit(); }

private:
    PendingFile file_;
    Written written_;
};

/// Numbered files that appear only when all are complete. A PendingFile for each would take memory
/// for every frame, so one of them lends its unique temporary name to all.
class PendingFrames {
public:
    PendingFrames(NumberedName name, FrameIndex first)
        : name_(std::move(name)), anchor_(name_.path_of(first)), waiting_{first, first} {}

    ~PendingFrames() {
        for (; !waiting_.empty(); ++waiting_.begin) std::remove(temporary(waiting_.begin).c_str());
    }

    FrameIndex next() const { return waiting_.end; }

    void add(std::string_view bytes) {
        const FrameIndex frame = waiting_.end++;
        const fs::path destination = name_.path_of(frame);
        refuse_irregular_file(destination);
        write_temporary(temporary(frame), destination, bytes);
    }

    void commit() {
        move_into_place(waiting_.count(), [this, first = waiting_.begin](std::size_t i) {
            const FrameIndex frame = first + static_cast<FrameIndex>(i);
            return Move{temporary(frame), name_.path_of(frame)};
        });
    }

private:
    std::string temporary(FrameIndex frame) const {
        return fmt::format("{}.{}", anchor_.temporary().string(), frame);
    }

    NumberedName name_;
    PendingFile anchor_;
    FrameRange waiting_;
};

class PngSequenceSink final : public FrameSink {
public:
    PngSequenceSink(const std::string& name, const SinkSettings& settings)
        : files_(NumberedName::parse(name).value(), settings.frames.begin),
          written_{settings.size} {}

    void write(const Frame& frame) override {
        if (frame.rgba != latest_picture_) {
            latest_picture_ = frame.rgba;
            latest_file_ = std::async(std::launch::async, [picture = frame.rgba]() mutable {
                return encode_png(*std::exchange(picture, nullptr));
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
    ImagePtr latest_picture_;
    std::shared_future<std::string> latest_file_;
    std::deque<std::shared_future<std::string>> encoding_;
};

}  // namespace

std::unique_ptr<FrameSink> open_png_sink(const std::string& name,
                                         const SinkSettings& /*settings*/) {
    return std::make_unique<PngSink>(name);
}

std::unique_ptr<FrameSink> open_png_sequence_sink(const std::string& name,
                                                  const SinkSettings& settings) {
    return std::make_unique<PngSequenceSink>(name, settings);
}

}  // namespace retrofx::media
