#pragma once

#include <filesystem>
#include <string>

#include "media/write/formats.h"

namespace retrofx::jobs {

/// The role in which a file is written, which decides what it may replace.
enum class Purpose {
    Media,  ///< An image or a video that the command names.
    Report,
    JunitReport,
    Gallery,
    Record,
    Preset,
};

/// Throws InputError if writing `file` would replace a file that retrofx did not write for the same
/// purpose. Media may replace any file, and a preset none. `name` appears in the message.
void refuse_foreign_file(const std::filesystem::path& file, Purpose purpose,
                         const std::string& name);

/// The same check for a file of an output, with the guard that its format gives it.
void refuse_foreign_file(const std::filesystem::path& file, const media::OverwriteGuard& guard,
                         const std::string& name);

inline void refuse_foreign_file(const std::string& name, Purpose purpose) {
    refuse_foreign_file(name, purpose, name);
}

}  // namespace retrofx::jobs
