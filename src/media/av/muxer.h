#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "io/pending_file.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// AVOption names and values, as the ffmpeg program takes them.
using Options = std::vector<std::pair<const char*, std::string>>;

/// A container that libav writes into a PendingFile. Add the streams, start(), write packets,
/// finish(), then commit(). Failures are WorkErrors.
class Muxer {
public:
    /// `container` is libav's name for the format.
    Muxer(const std::filesystem::path& path, const char* container);
    ~Muxer();

    AVStream& add_stream();
    bool wants_global_header() const;
    void set_option(const char* name, const std::string& value);
    void set_tag(const char* key, const std::string& value);

    void start(const Options& options = {});

    /// Takes ownership of the packet's data. Its timestamps are in units of `time_base`.
    void write(AVPacket& packet, AVRational time_base, const AVStream& stream);

    /// Returns the size of the file in bytes.
    std::int64_t finish();
    void commit() { file_.commit(); }

    /// Throws for a negative libav status, naming the file and, if given, what failed.
    void check(int status, const std::string& step = "") const;
    [[noreturn]] void fail(const std::string& why) const;

private:
    struct Close {
        void operator()(AVFormatContext* context) const;
    };

    PendingFile file_;
    std::unique_ptr<AVFormatContext, Close> context_;
    bool is_started_ = false;
};

}  // namespace retrofx::media
