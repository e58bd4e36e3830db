#pragma once

// Jobs run in any order and on any machine, so none may touch another's files.

#include <map>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/outputs/claims.h"

namespace retrofx::jobs::batch {

/// Which job writes a file. The jobs must outlive it.
class Writers {
public:
    explicit Writers(const std::vector<Job>& jobs);

    /// Forgets some jobs, and returns the rest. A pattern such as "*.png" beside the output
    /// "{input}-crt.png" also matches what the last batch wrote. That is told by its record from a
    /// file of the user's, which must not be replaced.
    std::vector<const Job*> drop_matches_of_outputs();

    /// Throws for a file that is written twice, or outside the root.
    void refuse_clashes() const;

    /// Throws if a job writes the manifest or a report.
    void refuse_to_write(const std::filesystem::path& own_file) const;

    /// The job that writes a file, as an output, a report or a record. Null if none does.
    const Job* writer_of(const std::filesystem::path& file) const;

    /// Throws if a job writes a file, or into a sequence, that `reader` reads.
    void refuse_to_read(const Job& reader, const std::filesystem::path& input) const;

private:
    bool reads_earlier_output(const Job& job) const;
    const Job* writer_into(const std::filesystem::path& sequence) const;

    const std::vector<Job>& jobs_;

    // The owners in all three are places in `jobs_`.
    Claims claims_;
    Claims records_;
    std::multimap<std::filesystem::path, std::size_t> picture_folders_;  ///< By resolved paths.
};

}  // namespace retrofx::jobs::batch
