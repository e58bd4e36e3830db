#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "jobs/outputs/file_id.h"
#include "jobs/outputs/purpose.h"
#include "media/read/sequence.h"
#include "media/write/formats.h"
#include "media/write/numbered_name.h"

namespace retrofx::jobs {

/// Maps each file to the output that will write it, whatever path names the file.
class Claims {
public:
    struct Claim {
        std::string name;       ///< As the user wrote it: a file, or a sequence's pattern.
        std::size_t owner = 0;  ///< An index of the caller's choice, such as a job's.
        Purpose purpose = Purpose::Media;
        media::OverwriteGuard guard;  ///< Set by the format, for some files of Purpose::Media.
    };

    void add_file(const std::string& name, Purpose purpose, std::size_t owner = 0);

    /// With no `frames`, a sequence claims every number.
    void add_output(const media::Output& output, std::optional<FrameRange> frames,
                    std::size_t owner = 0);

    void for_each(const std::function<void(const Claim&)>& visit) const;
    void drop_if(const std::function<bool(const Claim&)>& is_dropped);

    /// The claim on a file, or null if nothing writes it.
    const Claim* of(const std::filesystem::path& file) const;

    /// Like of(), but also matches an existing file's other names, such as hard links. It scans the
    /// disk only once, so add every claim first.
    const Claim* replacing(const std::filesystem::path& file) const;

    /// The claim that would add a frame to an input sequence, or null.
    const Claim* extending(const media::SequencePattern& input) const;

    /// Two claims to one file, if there are any.
    std::optional<std::pair<Claim, Claim>> first_clash() const;

private:
    struct Sequence {
        Claim claim;
        media::NumberedName name;
        std::optional<FrameRange> frames;

        bool writes(const std::string& file_name) const;
    };

    const Claim* of_frame(const std::filesystem::path& real,
                          const Sequence* besides = nullptr) const;

    std::map<FileId, Claim> find_existing() const;

    // Both maps are keyed by resolved paths.
    std::multimap<std::filesystem::path, Claim> files_;
    /// Keyed by folder and name prefix.
    std::multimap<std::filesystem::path, Sequence> sequences_;
    mutable std::optional<std::map<FileId, Claim>> existing_;
};

/// Names the file for a message: `"a.png"`, or `one file, as "%d.png" and "0.png"`.
std::string describe_clash(const Claims::Claim& first, const Claims::Claim& second);

}  // namespace retrofx::jobs
