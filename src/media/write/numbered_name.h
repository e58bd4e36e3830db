#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/time.h"
#include "io/root.h"

namespace retrofx::media {

/// An image sequence's name, with a placeholder for the frame number: "shots/%04d.png".
class NumberedName {
public:
    /// Returns nullopt if the file name has no placeholder. Throws InputError if it has two.
    static std::optional<NumberedName> parse(const std::string& name);

    std::filesystem::path path_of(FrameIndex frame) const;

    /// The file name's prefix, before the number.
    const std::string& before() const { return before_; }

    /// Calls `visit` with the number of each frame that exists in the folder, in any order.
    template <typename Visit>
    void for_each_existing(Visit visit) const {
        std::error_code no_folder;
        const std::filesystem::path folder = resolved(folder_ / ".");
        for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
            if (const auto frame = frame_named(entry.path().filename())) visit(*frame);
        }
    }

    std::optional<FrameIndex> frame_named(const std::string& file_name) const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 0;
};

}  // namespace retrofx::media
