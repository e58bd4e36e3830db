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

/// An output that is up to date. Paths are relative to the manifest.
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
};

/// As the JSON report has it, and as a worker sends it.
json::Value to_json(const Outcome& outcome);
Outcome outcome_from(const json::Value& written);

}  // namespace retrofx::jobs::batch
