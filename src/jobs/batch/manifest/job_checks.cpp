#include "jobs/batch/manifest/job_checks.h"

#include <vector>

#include "io/extension.h"
#include "jobs/batch/manifest/job_keys.h"

namespace retrofx::jobs::batch {

void JobChecks::check(const ManifestJob& job, const json::Value& keys) {
    const RenderRequest& request = job.request;
    for (const json::Member& member : keys.members()) {
        const RenderOption* option = find_plain_option(member.key);
        if (option == nullptr || !is_new(member.key + '=' + as_typed(member.key, member.value)))
            continue;
        if (const auto value = option_value(*option, member.value))
            precheck_option(*option, *value, request);
    }

    std::string fit = std::to_string(request.fit.max_size.value_or(0)) + '\n' +
                      request.fit.destination.value_or("");
    for (const media::Output& output : request.outputs) {
        if (output.name == "-")
            keys.find("output")->location.fail("a batch cannot write to standard output");
        fit += '\n' + output.format->name;
    }
    if (is_new(fit)) {
        std::vector<std::string> warnings;  // They are reported when the job is rendered.
        job.location.blame([&] { size_cap::limits_for(request.fit, request.outputs, warnings); });
    }
    if (request.report && extension_of(*request.report) != ".json") {
        keys.find("report")->fail_expecting("report", "a path that ends in .json");
    }
}

}  // namespace retrofx::jobs::batch
