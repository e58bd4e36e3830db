#pragma once

#include <filesystem>
#include <string>

namespace retrofx::jobs {

/// What a file is written as, which decides what it may replace.
enum class Purpose {
    Media,  ///< An image or a video that the command names.
    Atlas,
    SheetImage,
    Report,
    JunitReport,
    Gallery,
    Record,
    Preset,
};

/// Throws InputError if writing `file` for that purpose would replace a file that retrofx did not
/// write for the same one. Media replaces anything, and a preset nothing. `name` is for the
/// message.
void refuse_foreign_file(const std::filesystem::path& file, Purpose purpose,
                         const std::string& name);

inline void refuse_foreign_file(const std::string& name, Purpose purpose) {
    refuse_foreign_file(name, purpose, name);
}

}  // namespace retrofx::jobs
