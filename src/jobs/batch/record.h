#pragma once

// What is kept beside each output, to tell whether it must be rendered again.

#include <optional>
#include <set>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/render/render_job.h"

namespace retrofx::jobs::batch {

/// All that decides a job's outputs: the version, its settings, and the content of what it reads.
json::Value recipe_of(const Job& job, const std::set<std::filesystem::path>& read);

std::filesystem::path record_path_of(const std::string& output);
bool has_record(const std::string& output);

/// What a record says of its output.
struct Record {
    Size size;
    std::int64_t bytes = 0;
    FrameRange frames;
};

/// Every file of an output, without its record.
std::vector<std::string> files_of(const media::Output& output, FrameRange frames);

/// For an output that has just been written.
Record save_record(const json::Value& recipe, const Delivered& delivered);

struct Inspected {
    std::optional<Record> record;  ///< If the output is up to date.
    std::string why_stale;
};

/// Compares an output and its record with `recipe`. `output` is relative to `folder`.
Inspected inspect(const std::string& output, const json::Value& recipe,
                  const std::filesystem::path& folder = {});

}  // namespace retrofx::jobs::batch
