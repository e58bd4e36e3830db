#pragma once

// Error messages that identify unsupported files given as an image, a video or audio.

#include "io/input_file.h"

namespace retrofx::media {

/// If the file is of a known unsupported type, throws an InputError that names it and gives advice.
void refuse_unsupported_format(const InputFile& file);

/// Throws InputError if PNGs or JPEGs follow one another in the file, since only the first would be
/// read.
void refuse_image_stream(const InputFile& file);

/// Throws the InputError for a file that does not open as video or audio. It reports damage only if
/// the file is in a supported format.
[[noreturn]] void refuse_as_clip(const InputFile& file);

/// Throws the InputError for a file that is not a still image.
[[noreturn]] void refuse_as_still(const InputFile& file);

}  // namespace retrofx::media
