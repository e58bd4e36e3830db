#pragma once

#include <functional>
#include <optional>
#include <set>

#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

enum class Mode { RenderStale, RenderAll, Check };

/// The arguments of `batch`, as they were typed.
struct Request {
    std::string manifest;
    std::optional<std::string> workers;
    std::optional<std::string> shard;
    std::optional<std::string> device;
    std::optional<std::string> collect;  ///< A copy of the working folder that holds the results.
    std::vector<std::string> reports;
    Mode mode = Mode::RenderStale;
};

struct Result {
    std::string manifest;
    std::filesystem::path folder;  ///< The manifest's folder, as an absolute path.
    std::optional<std::string> shard;
    std::vector<Outcome> outcomes;  ///< In the manifest's order.
    double seconds = 0;

    std::size_t count(Status status) const;
    /// A summary such as "3 rendered, 1 failed".
    std::string tally() const;
};

using OnOutcome = std::function<void(const Outcome&, std::size_t done, std::size_t total)>;

/// Runs a batch. Throws InputError before rendering anything if the manifest or a flag is invalid.
/// `on_outcome` is called after each attempted render. The report paths are validated, but the
/// caller writes the reports.
Result run_batch(const Request& request, const OnOutcome& on_outcome);

/// The manifest and every path that the shard's jobs open or try to, as absolute paths.
std::set<std::filesystem::path> list_inputs(const Request& request);

}  // namespace retrofx::jobs::batch
