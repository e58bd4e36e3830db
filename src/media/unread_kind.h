#pragma once

#include "base/input_file.h"

namespace retrofx::media {

/// Throws InputError, saying what to do, for the kinds of file that people bring in place of a
/// picture or a video.
void refuse_unread_kind(const InputFile& file);

}  // namespace retrofx::media
