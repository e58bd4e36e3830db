#pragma once

#include "io/input_file.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Whether the container says that more bytes should follow. libav takes a cut for the end.
bool is_container_cut(const InputFile& file, const AVFormatContext& format);

/// A Matroska file whose recorder never came back to state its size. It may stop anywhere.
bool is_live_matroska(const InputFile& file, const AVFormatContext& format);

}  // namespace retrofx::media
