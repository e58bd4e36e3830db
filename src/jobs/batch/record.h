#pragma once

// A record is a JSON file stored beside each output, used to decide whether the output is up to
// date.

#include <optional>
#include <set>

#include "jobs/batch/manifest/manifest.h"
#include "jobs/render/render_job.h"

namespace retrofx::jobs::batch {

/// A job's recipe is everything that determines its outputs: the build, and digests of its settings
/// and inputs.
json::Value recipe_of(const ManifestJob& job, const std::set<std::filesystem::path>& read);

std::filesystem::path record_path_of(const std::string& output);
bool has_record(const std::string& output);

/// The properties of an output that its record stores.
struct Record {
    Size size;
    std::int64_t bytes = 0;
    FrameRange frames;
    json::Array choices;  ///< As the report lists them.
};

/// Every file of an output, excluding its record.
std::vector<std::string> files_of(const media::Output& output, FrameRange frames);

/// Writes the record of an output that has just been rendered.
Record save_record(const json::Value& recipe, const RenderedOutput& delivered);

struct Inspected {
    std::optional<Record> record;  ///< Set if the output is up to date.
    std::string why_stale;
};

/// Compares an output and its record with `recipe`. `output` is relative to `folder`.
Inspected inspect(const std::string& output, const json::Value& recipe,
                  const std::filesystem::path& folder = {});

}  // namespace retrofx::jobs::batch
