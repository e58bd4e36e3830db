#include "jobs/batch/reports/reports.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/extension.h"
#include "io/root.h"
#include "jobs/batch/reports/gallery.h"
#include "jobs/batch/reports/markup.h"
#include "jobs/version.h"
#include "json/write.h"

namespace retrofx::jobs::batch {
namespace {

std::string junit_case(const Outcome& outcome, const std::string& suite) {
    std::string inside;
    if (outcome.status == Status::Skipped) {
        inside += R"(<skipped message="up to date"/>)";
    } else if (outcome.status != Status::Rendered) {
        inside += fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)",
                              to_string(outcome.status), escaped(outcome.reason));
    }
    if (!outcome.warnings.empty())
        inside += "<system-err>" + escaped(join(outcome.warnings, "\n")) + "</system-err>";
    return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                       suite, escaped(outcome.name), outcome.seconds, inside);
}

std::string junit_report(const Result& result) {
    const std::string suite = escaped(result.manifest);
    std::string cases;
    for (const Outcome& outcome : result.outcomes) cases += junit_case(outcome, suite);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by retrofx. -->
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                       suite, result.outcomes.size(),
                       result.count(Status::Failed) + result.count(Status::Stale),
                       result.count(Status::Skipped), result.seconds, cases);
}

}  // namespace

Purpose purpose_of_report(const std::string& name) {
    const std::string extension = extension_of(name);
    if (extension == ".json") return Purpose::Report;
    if (extension == ".xml") return Purpose::JunitReport;
    if (extension == ".html") return Purpose::Gallery;
    throw InputError(fmt::format("cannot detect the format of the report {}: end its name in {}",
                                 quote(name), quote_choices({".json", ".xml", ".html"})));
}

std::string json_report(const Result& result) {
    json::Array jobs;
    std::ranges::transform(result.outcomes, std::back_inserter(jobs), to_json);
    json::Object counts;
    for (std::size_t i = 0; i < kStatusNames.size(); ++i)
        counts.push_back({kStatusNames[i], result.count(static_cast<Status>(i))});
    return json::to_document(
        json::Object{{"retrofx", version()},
                     {"manifest", result.manifest},
                     {"shard", result.shard ? json::Value(*result.shard) : json::Value()},
                     {"seconds", std::round(result.seconds * 1000) / 1000},
                     {"counts", counts},
                     {"jobs", jobs}});
}

std::string report_text(const Result& result, const std::filesystem::path& file) {
    const Purpose purpose = purpose_of_report(file);
    if (purpose == Purpose::JunitReport) return junit_report(result);
    if (purpose == Purpose::Gallery) return gallery_of(result, resolved(file.parent_path()));
    return json_report(result);
}

}  // namespace retrofx::jobs::batch
