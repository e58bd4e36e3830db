#pragma once

#include "media/sink.h"

namespace retrofx::jobs {

void refuse_folder(const std::string& output_name);

void refuse_to_overwrite(const std::set<std::filesystem::path>& inputs, const media::Output& output,
                         FrameRange frames = {});

}  // namespace retrofx::jobs
