#pragma once

// Jobs run in any order and on any machine, so no job may read or write another job's outputs.

#include <map>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/outputs/claims.h"

namespace retrofx::jobs::batch {

/// An index from files to the jobs that write them. The jobs must outlive it.
class Writers {
public:
    explicit Writers(const std::vector<ManifestJob>& jobs);

    /// Drops the jobs whose input is an output of an earlier run, and returns the rest. For
    /// example, "*.png" also matches what the output "{input}-crt.png" wrote last time. Such a file
    /// has a record, which distinguishes it from a user's file that must not be replaced.
    std::vector<const ManifestJob*> drop_matches_of_outputs();

    /// Throws for a file that is written twice, or outside the root.
    void refuse_clashes() const;

    /// Throws if a job writes the manifest or a report.
    void refuse_to_write(const std::filesystem::path& own_file) const;

    /// The job that writes a file, as an output, a report or a record. Null if none does.
    const ManifestJob* writer_of(const std::filesystem::path& file) const;

    /// Throws if any job writes `input`, or adds a frame to it if it is a sequence.
    void refuse_to_read(const ManifestJob& reader, const std::filesystem::path& input) const;

private:
    bool reads_earlier_output(const ManifestJob& job) const;
    const ManifestJob* writer_into(const std::filesystem::path& sequence) const;

    const std::vector<ManifestJob>& jobs_;

    // The owners in all three are indexes into `jobs_`.
    Claims claims_;
    Claims records_;
    std::multimap<std::filesystem::path, std::size_t> image_folders_;  ///< Keyed by resolved path.
};

}  // namespace retrofx::jobs::batch
