#pragma once

// Jobs run in any order and on any machine, so none may touch another's files.

#include <map>

#include "jobs/batch/manifest.h"
#include "media/numbered_name.h"

namespace retrofx::jobs::batch {

/// A pattern such as "*.png" beside the output "{input}-crt.png" also matches what the last batch
/// wrote. That is told by its record from a file of the user's, which must not be replaced.
void drop_matches_of_outputs(std::vector<Job>& jobs);

/// Which job writes a file, by whatever path it is reached. The jobs must outlive it.
class Writers {
public:
    struct Writer {
        const Job* job = nullptr;
        std::string name;
    };

    explicit Writers(const std::vector<Job>& jobs);

    /// Null if none does.
    const Writer* of(const std::filesystem::path& file) const;

    /// Whether any picture is written into the folder.
    bool fills(const std::filesystem::path& folder) const;

    /// Throws for a file that is written twice, or outside the root.
    void refuse_clashes() const;

    /// Throws if a job writes a file, or into a sequence's folder, that `reader` reads.
    void refuse_to_read(const Job& reader, const std::filesystem::path& input) const;

private:
    struct Sequence {
        media::NumberedName frames;
        const Writer* writer;
    };

    const Writer* of_frame(const std::filesystem::path& real,
                           const Writer* besides = nullptr) const;

    // All by resolved paths.
    std::multimap<std::filesystem::path, Writer> files_;
    std::multimap<std::filesystem::path, Sequence> sequences_;  ///< By folder and the name's start.
    std::map<std::filesystem::path, const Writer*> picture_folders_;
};

}  // namespace retrofx::jobs::batch
