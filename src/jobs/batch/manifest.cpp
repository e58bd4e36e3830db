#include "jobs/batch/manifest.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "jobs/batch/clashes.h"
#include "jobs/batch/inputs.h"
#include "jobs/batch/job_keys.h"
#include "jobs/batch/placeholders.h"
#include "json/write.h"
#include "preset/document.h"

namespace retrofx::jobs::batch {
namespace {

using json::Value;

constexpr int kVersion = 1;
constexpr std::size_t kMostJobs = 100'000;

void check_version(const Value* version) {
    if (version == nullptr || (version->is_number() && version->number() == kVersion)) return;
    if (!version->is_number() || version->number() < kVersion)
        version->fail_expecting("version", "1");
    version->location.fail(
        fmt::format("this manifest is version {}, and needs a newer retrofx; this one reads {}",
                    version->number(), kVersion));
}

/// "set" may also be a list of PATH=VALUE, as the flags are.
Value as_object(const std::string& key, const Value& written) {
    if (written.is_object()) return written;
    if (key != "set" || !written.is_array()) written.fail_expecting(key, "an object");
    Value object = json::located(json::Object{}, written.location);
    for (const Value& item : written.items()) {
        const std::size_t equals = item.is_text() ? item.text().find('=') : std::string::npos;
        if (equals == std::string::npos) item.fail_expecting("each of set", "PATH=VALUE");
        const Value typed = json::located(item.text().substr(equals + 1), item.location);
        object.set(item.text().substr(0, equals), preset::parsed_if_json(typed));
    }
    return object;
}

/// Lays `keys` over `base`. Null takes a key away, and "set" and "matrix" merge key by key.
Value overlaid(Value base, const Value& keys, const std::string& noun) {
    check_keys(keys, noun, job_keys());
    base.location = keys.location;
    for (const json::Member& member : keys.members()) {
        if (member.value.is_null()) {
            base.erase(member.key);
        } else if (member.key == "set" || member.key == "matrix") {
            if (base.find(member.key) == nullptr) base.set(member.key, json::Object{});
            const Value more = as_object(member.key, member.value);
            for (const json::Member& each : more.members())
                base.find(member.key)->set(each.key, each.value);
        } else {
            base.set(member.key, member.value);
        }
    }
    return base;
}

const json::Object& members_of(const Value& keys, const char* key) {
    static const json::Object none;
    return keys.find(key) != nullptr ? keys.find(key)->members() : none;
}

/// How many jobs its matrix makes of each input. Past the limit, the count stops growing.
std::size_t cell_count(const Value& keys) {
    std::size_t count = 1;
    for (const auto& [key, values, location] : members_of(keys, "matrix")) {
        if (key == "input" || key == "output") {
            values.location.fail(quote(key) + " cannot be in a matrix; it takes a list itself");
        }
        if (!values.is_array() || values.items().empty())
            values.fail_expecting(key, "a list of values");
        count = std::min(count * values.items().size(), kMostJobs + 1);
    }
    return count;
}

/// One cell of the matrix. A value goes to the job's key of that name, or else into "set".
Value with_cell(Value keys, const json::Object& matrix, std::size_t cell, Placeholders& names) {
    static const std::vector<std::string> flags = flag_keys();
    if (keys.find("set") == nullptr) keys.set("set", json::Object{});
    std::size_t stride = 1;
    for (const json::Member& axis : matrix) stride *= axis.value.items().size();
    for (const auto& [key, values, location] : matrix) {
        stride /= values.items().size();
        const Value& value = values.items()[cell / stride % values.items().size()];
        (std::ranges::count(flags, key) > 0 ? keys : *keys.find("set")).set(key, value);
        names.define(key, as_typed(key, value));
    }
    return keys;
}

std::string assignment_of(const json::Member& set, const Placeholders& names) {
    if (!set.value.is_text()) return set.key + '=' + json::to_line(set.value);
    const std::string text = names.in_text(set.value.text());
    const bool looks_like_json = text.find_first_of("[{\"") == 0;
    return set.key + '=' + (looks_like_json ? json::to_line(text) : text);
}

/// What can be known to be wrong without opening a file.
void check_flags(const Job& job, const Value& keys) {
    const RenderRequest& request = job.request;
    const std::string& preset = request.scene.preset.preset;
    if (!preset::names_file(preset))
        keys.find("preset")->location.blame([&] { preset::builtin_text(preset); });
    if (const Value* size = keys.find("size"))
        size->location.blame([&] { request.scene.resize(); });

    std::vector<media::Output> outputs;
    keys.find("output")->location.blame([&] {
        for (const std::string& name : request.outputs) {
            if (name == "-") throw InputError("a batch cannot write to standard output");
            outputs.push_back(media::parse_output(name));
        }
    });
    std::vector<std::string> told_when_it_runs;
    job.location.blame([&] { fit::limits_for(request.fit, outputs, told_when_it_runs); });
    if (request.report && !lower_case(*request.report).ends_with(".json")) {
        keys.find("report")->fail_expecting("report", "a path that ends in .json");
    }
}

Job job_of(const Value& keys, const std::optional<std::string>& input, Placeholders names) {
    Job job{.location = keys.location};
    RenderRequest& request = job.request;
    for (const char* key : {"preset", "output"}) {
        if (keys.find(key) == nullptr) job.location.fail("this job needs " + quote(key));
    }
    read_flags(keys, job);
    for (const std::string& key : flag_keys()) {
        if (const Value* value = keys.find(key)) names.define(key, as_typed(key, *value));
    }
    names.define("preset", std::filesystem::path(request.scene.preset.preset).stem());
    if (input) names.define("input", name_of_input(*input));

    request.scene.preset.input = input;
    for (const json::Member& set : members_of(keys, "set")) {
        request.scene.preset.sets.push_back(assignment_of(set, names));
    }
    for (const Value& output : texts_of("output", *keys.find("output"))) {
        request.outputs.push_back(names.in_path(output));
    }
    if (const Value* report = keys.find("report")) {
        if (!report->is_text()) report->fail_expecting("report", "a path");
        request.report = names.in_path(*report);
    }
    const Value* name = keys.find("name");
    job.name = name != nullptr ? names.in_text(as_typed("name", *name)) : request.outputs.front();
    check_flags(job, keys);
    return job;
}

void add_jobs(Value keys, std::vector<Job>& jobs) {
    const std::size_t cells = cell_count(keys);
    std::vector<std::optional<std::string>> inputs{std::nullopt};
    if (const Value* written = keys.find("input")) {
        const std::vector<std::string> found = find_inputs(*written);
        inputs.assign(found.begin(), found.end());
    }
    if (jobs.size() + cells * inputs.size() > kMostJobs) {
        keys.location.fail(fmt::format("this makes more jobs than the limit of {}", kMostJobs));
    }

    const json::Object matrix = members_of(keys, "matrix");
    keys.erase("matrix");
    keys.erase("input");
    for (const std::optional<std::string>& input : inputs) {
        for (std::size_t cell = 0; cell < cells; ++cell) {
            Placeholders names;
            const Value own = with_cell(keys, matrix, cell, names);
            jobs.push_back(job_of(own, input, names));
        }
    }
}

}  // namespace

std::vector<Job> read_manifest(const Value& manifest) {
    check_version(manifest.find("version"));
    check_keys(manifest, "a manifest", {"version", "description", "defaults", "jobs"});
    const Value* written = manifest.find("jobs");
    if (written == nullptr) manifest.location.fail(R"(a manifest needs "jobs")");
    if (!written->is_array()) written->fail_expecting("jobs", "a list");

    Value defaults = json::Object{};
    if (const Value* given = manifest.find("defaults"))
        defaults = overlaid(defaults, *given, "defaults");
    std::vector<Job> jobs;
    for (const Value& job : written->items()) add_jobs(overlaid(defaults, job, "a job"), jobs);
    drop_jobs_on_own_outputs(jobs);
    refuse_clashes(jobs);
    return jobs;
}

}  // namespace retrofx::jobs::batch
