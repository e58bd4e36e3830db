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
    // Without the prefix, a colon in a folder's name would make it a protocol.
    const std::string url = "file:" + file_.temporary().string();
    AVFormatContext* context = nullptr;
    check(avformat_alloc_output_context2(&context, nullptr, container, url.c_str()),
          std::string("FFmpeg's muxer ") + container);
    context_.reset(context);
    context_->flags |= AVFMT_FLAG_BITEXACT;
    check(avio_open(&context_->pb, url.c_str(), AVIO_FLAG_WRITE));
}

Muxer::~Muxer() {
    // Nothing else frees the frame that libav's GIF muxer holds back.
    if (is_under_way_ && std::string_view(context_->oformat->name) == "gif") {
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
    is_under_way_ = true;
}

void Muxer::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
    av_packet_rescale_ts(&packet, time_base, stream.time_base);
    packet.stream_index = stream.index;
    check(av_interleaved_write_frame(context_.get(), &packet));
}

std::int64_t Muxer::finish() {
    is_under_way_ = false;
    check(av_write_trailer(context_.get()));
    avio_flush(context_->pb);
    check(context_->pb->error);
    const std::int64_t bytes = avio_size(context_->pb);
    check(avio_closep(&context_->pb));
    return bytes;
}

void Muxer::check(int status, const std::string& step) const {
    if (status >= 0) return;
    const bool is_starved = status == AVERROR_EXTERNAL && is_memory_scarce();  // As x264 puts it.
    fail((step.empty() ? "" : step + ": ") + (is_starved ? "out of memory" : av_message(status)));
}

void Muxer::fail(const std::string& why) const {
    fail_to_write(file_.destination(), why);
}

}  // namespace retrofx::media
