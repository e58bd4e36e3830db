#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::media {

struct Sequence {
    std::vector<std::filesystem::path> files;  ///< In natural order; never empty.
    std::vector<std::string> warnings;
};

/// Sorting by this key puts "shot2" before "shot10".
std::string natural_sort_key(std::string_view name);

/// Whether a folder that is played as a sequence would include a file with this name.
bool has_image_extension(const std::string& name);

/// Whether `path` is a folder, or a pattern ("shot%04d.png", "shot*.png") and not an existing file.
bool names_sequence(const std::filesystem::path& path);

/// The folder and file name pattern of an image sequence.
class SequencePattern {
public:
    explicit SequencePattern(const std::filesystem::path& path);

    const std::filesystem::path& folder() const { return folder_; }
    bool is_whole_folder() const { return is_whole_folder_; }

    /// Whether a file name matches the pattern. For a whole folder, every image matches.
    bool matches(const std::string& name) const;

    /// Whether a new file would play as a frame: it matches, and is not excluded as an outlier.
    bool would_play(const std::string& name) const;

private:
    bool is_whole_folder_ = false;
    std::filesystem::path folder_;
    std::string pattern_;
};

/// Lists the images in a folder, or those that match a pattern. Throws InputError if there are
/// none.
Sequence find_sequence(const std::filesystem::path& path);

}  // namespace retrofx::media
