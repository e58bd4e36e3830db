#pragma once

// Names the kinds of file that people bring in place of an image, a video or audio.

#include "io/input_file.h"

namespace retrofx::media {

/// Throws an InputError with the file's kind and what to do, if it is a known kind that is not
/// read.
void refuse_unread_kind(const InputFile& file);

/// Throws the InputError for a file that does not open as video or audio. Only a file of a kind
/// that is read is called damaged.
[[noreturn]] void refuse_as_clip(const InputFile& file);

/// Throws the InputError for a file that is not a still image.
[[noreturn]] void refuse_as_still(const InputFile& file);

}  // namespace retrofx::media
