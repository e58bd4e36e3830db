#pragma once

#include <string>
#include <vector>

#include "base/geometry.h"
#include "json/value.h"

namespace retrofx::jobs::batch {

enum class Status { Rendered, Skipped, Stale, Failed };
constexpr std::array kStatusNames{"rendered", "skipped", "stale", "failed"};

inline std::string to_string(Status status) {
    return kStatusNames[static_cast<std::size_t>(status)];
}

/// One output of a job. Paths are relative to the manifest. Only `path` is set unless the output is
/// up to date.
struct JobOutput {
    std::string path;
    Size size;
    std::int64_t bytes = 0;
    std::int64_t frames = 0;
    std::vector<std::string> files;  ///< Every file of the output, with its record last.
    json::Array choices;
};

/// The result of one job.
struct Outcome {
    std::string name;
    std::string preset;
    std::string input;
    Status status = Status::Failed;
    std::string reason;  ///< Why it failed, is stale, or was rendered.
    double seconds = 0;
    std::vector<std::string> warnings;
    std::vector<JobOutput> outputs;
    json::Value recipe;              ///< Null if its inputs could not be opened.
    std::vector<std::string> reads;  ///< The paths that it opened or tried to open.
    bool sets_unknown_key = false;

    bool is_up_to_date() const { return status == Status::Rendered || status == Status::Skipped; }
};

/// The job's entry in the JSON report.
json::Value to_json(const Outcome& outcome);

/// These serialise an outcome for the socket between a worker and its parent.
std::string to_line(const Outcome& outcome);
Outcome outcome_from(const std::string& line);

}  // namespace retrofx::jobs::batch
