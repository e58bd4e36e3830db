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

/// One output. Paths are relative to the manifest. Unless it is up to date, it has only its path.
struct Product {
    std::string path;
    Size size;
    std::int64_t bytes = 0;
    std::int64_t frames = 0;
    std::vector<std::string> files;  ///< The record comes last.
};

/// What became of one job.
struct Outcome {
    std::string name;
    std::string preset;
    std::string input;
    Status status = Status::Failed;
    std::string reason;  ///< Why it failed, is stale, or was rendered.
    double seconds = 0;
    std::vector<std::string> warnings;
    std::vector<Product> products;
    json::Value recipe;              ///< Null if what it reads could not be opened.
    std::vector<std::string> reads;  ///< The paths that it opened or tried, as it spells them.
    bool sets_unknown_key = false;

    bool is_up_to_date() const { return status == Status::Rendered || status == Status::Skipped; }
};

/// As the JSON report has it.
json::Value to_json(const Outcome& outcome);

/// As a worker sends it.
std::string to_line(const Outcome& outcome);
Outcome outcome_from(const std::string& line);

}  // namespace retrofx::jobs::batch
