#include <cerrno>
#include <cstdio>
#include <optional>

#include <fmt/core.h>
#include <unistd.h>

#include "io/commit.h"
#include "io/pending_file.h"
#include "media/color/y4m_tag.h"
#include "media/write/formats.h"
#include "media/write/yuv_frames.h"

namespace retrofx::media {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

class Y4mSink final : public FrameSink {
public:
    Y4mSink(const std::string& name, const SinkSettings& settings) : yuv_(settings.size) {
        if (name != "-") {
            file_.emplace(name);
        } else if (::isatty(STDOUT_FILENO) != 0) {
            throw InputError(R"(the output "-" is raw video: pipe it into a program or a file)");
        }
        stream_.reset(file_ ? std::fopen(file_->temporary().c_str(), "wb")
                            : ::fdopen(::dup(STDOUT_FILENO), "wb"));
        check(stream_ != nullptr);

        // "420jpeg" is the name for centred chroma.
        const Size size = yuv_.padded_size();
        header_ =
            fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED{}\n",
                        size.width, size.height, settings.fps.num, settings.fps.den, kY4mBt709Tag);
    }

    void write(const Frame& frame) override {
        const Image& planes = *yuv_.planes_of(frame);
        const Size size = yuv_.padded_size();
        const int half_width = size.width / 2;
        chroma_.clear();
        for (const int left : {0, half_width}) {
            for (int y = size.height; y < planes.size().height; ++y) {
                chroma_.append(planes.row<char>(y) + left, half_width);
            }
        }
        if (bytes_ == 0) put(header_);
        put("FRAME\n");
        put({planes.row<char>(0), static_cast<std::size_t>(size.area())});
        put(chroma_);
    }

    Written finish() override {
        check(std::fclose(stream_.release()) == 0);
        return {yuv_.padded_size(), bytes_};
    }

    void commit() override {
        if (file_) file_->commit();
    }

private:
    void put(std::string_view bytes) {
        check(std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size());
        bytes_ += std::ssize(bytes);
    }

    void check(bool succeeded) const {
        if (succeeded) return;
        const std::string why = system_message(errno);
        if (file_) fail_to_write(file_->destination(), why);
        throw WorkError("cannot write to standard output: " + why);
    }

    YuvFrames yuv_;
    std::optional<PendingFile> file_;
    std::unique_ptr<std::FILE, CloseFile> stream_;
    std::string header_;
    std::string chroma_;
    std::int64_t bytes_ = 0;
};

std::unique_ptr<FrameSink> open_y4m_sink(const std::string& name, const SinkSettings& settings) {
    return std::make_unique<Y4mSink>(name, settings);
}

}  // namespace

Format y4m_format() {
    return {
        .name = "y4m",
        .title = "Y4M",
        .extension = ".y4m",
        .open = open_y4m_sink,
        .takes_yuv420 = true,
        .is_standard_output = true,
    };
}

}  // namespace retrofx::media
