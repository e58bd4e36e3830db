#pragma once

#include "io/input_file.h"
#include "media/av/libav.h"

namespace retrofx::media {

/// Whether the container's structure shows the file to be truncated. libav reports only a normal
/// end.
bool is_container_cut(const InputFile& file, const AVFormatContext& format);

/// Whether it is a Matroska file of unknown size, as live recorders write. It may end anywhere.
bool is_live_matroska(const InputFile& file, const AVFormatContext& format);

}  // namespace retrofx::media
