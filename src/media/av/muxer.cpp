#include "media/av/muxer.h"

#include "base/memory.h"
#include "io/commit.h"

namespace retrofx::media {

void Muxer::Close::operator()(AVFormatContext* context) const {
    avio_closep(&context->pb);
    avformat_free_context(context);
}

Muxer::Muxer(const std::filesystem::path& path, const char* container) : file_(path) {
    silence_libav();
    // Without the prefix, libav would parse a colon in the path as a protocol name.
    const std::string url = "file:" + file_.temporary().string();
    AVFormatContext* context = nullptr;
    check(avformat_alloc_output_context2(&context, nullptr, container, url.c_str()),
          std::string("FFmpeg's muxer ") + container);
    context_.reset(context);
    context_->flags |= AVFMT_FLAG_BITEXACT;
    check(avio_open(&context_->pb, url.c_str(), AVIO_FLAG_WRITE));
}

Muxer::~Muxer() {
    // Only writing the trailer frees the frame that libav's GIF muxer buffers.
    if (is_started_ && std::string_view(context_->oformat->name) == "gif") {
        av_write_trailer(context_.get());
    }
}

AVStream& Muxer::add_stream() {
    return *allocated(avformat_new_stream(context_.get(), nullptr));
}

bool Muxer::wants_global_header() const {
    return (context_->oformat->flags & AVFMT_GLOBALHEADER) != 0;
}

void Muxer::set_option(const char* name, const std::string& value) {
    check(av_opt_set(context_.get(), name, value.c_str(), AV_OPT_SEARCH_CHILDREN), name);
}

void Muxer::set_tag(const char* key, const std::string& value) {
    check(av_dict_set(&context_->metadata, key, value.c_str(), 0));
}

void Muxer::start(const Options& options) {
    for (const auto& [option, value] : options) set_option(option, value);
    check(avformat_write_header(context_.get(), nullptr));
    is_started_ = true;
}

void Muxer::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
    av_packet_rescale_ts(&packet, time_base, stream.time_base);
    packet.stream_index = stream.index;
    check(av_interleaved_write_frame(context_.get(), &packet));
}

std::int64_t Muxer::finish() {
    is_started_ = false;
    check(av_write_trailer(context_.get()));
    avio_flush(context_->pb);
    check(context_->pb->error);
    const std::int64_t bytes = avio_size(context_->pb);
    check(avio_closep(&context_->pb));
    return bytes;
}

void Muxer::check(int status, const std::string& step) const {
    if (status >= 0) return;
    // x264 reports a failed allocation this way.
    const bool is_out_of_memory = status == AVERROR_EXTERNAL && is_memory_scarce();
    fail((step.empty() ? "" : step + ": ") +
         (is_out_of_memory ? "out of memory" : av_message(status)));
}

void Muxer::fail(const std::string& why) const {
    fail_to_write(file_.destination(), why);
}

}  // namespace retrofx::media
