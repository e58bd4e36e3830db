#pragma once

#include <string>

#include "io/input_file.h"

namespace retrofx::media {

/// Stands for a backslash of the author's, which libav's output would confuse with its own escapes.
constexpr std::string_view kOwnBackslash = "\xef\xb7\x90";

struct CleanSubtitles {
    bool is_webvtt = false;
    std::string text;
};

/// Rewrites a subtitle file in the strict form of its format. libav silently skips whatever it does
/// not understand, so every mistake must be found here. Throws InputError.
CleanSubtitles clean_subtitles(const InputFile& file);

}  // namespace retrofx::media
