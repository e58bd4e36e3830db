#include "jobs/batch/manifest/manifest.h"

#include <utility>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/interrupt.h"
#include "io/root.h"
#include "jobs/batch/manifest/inputs.h"
#include "jobs/batch/manifest/job_checks.h"
#include "jobs/batch/manifest/job_keys.h"
#include "jobs/batch/manifest/placeholders.h"
#include "json/cost.h"
#include "json/write.h"
#include "preset/overrides.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;
using json::Value;

constexpr int kVersion = 1;
constexpr std::size_t kMaxJobs = 100'000;
constexpr std::size_t kMaxSets = 1000;

void check_version(const Value* version) {
    if (version == nullptr || (version->is_number() && version->number() == kVersion)) return;
    if (!version->is_number() || version->number() < kVersion)
        version->fail_expecting("version", "1");
    version->location.fail(
        fmt::format("this manifest is version {}, and needs a newer retrofx; this one reads {}",
                    version->number(), kVersion));
}

/// Reads "set" or "matrix" as an object. "set" may also be a list of PATH=VALUE, like the --set
/// flags.
Value as_object(const std::string& key, const Value& written) {
    if (!written.is_object() && (key != "set" || !written.is_array()))
        written.fail_expecting(key, "an object");
    if ((written.is_object() ? written.members().size() : written.items().size()) > kMaxSets) {
        written.location.fail(fmt::format("{} has more keys than the limit of {}", key, kMaxSets));
    }
    if (written.is_object()) return written;
    Value object = json::located(json::Object{}, written.location);
    for (const Value& item : written.items()) {
        const std::size_t equals = item.is_text() ? item.text().find('=') : std::string::npos;
        if (equals == std::string::npos) item.fail_expecting("each item of set", "PATH=VALUE");
        const Value typed = json::located(item.text().substr(equals + 1), item.location);
        object.set(item.text().substr(0, equals), preset::parsed_if_json(typed));
    }
    return object;
}

void merge(Value& base, const json::Object& members) {
    for (const json::Member& member : members) {
        if (member.value.is_null()) {
            base.erase(member.key);
        } else {
            base.set(member.key, member.value);
        }
    }
}

/// Merges `keys` over `base`. Null removes a key, and "set" and "matrix" are merged key by key.
Value overlaid(Value base, Value keys, const std::string& noun) {
    check_keys(keys, noun, job_keys());
    const auto take = [](Value& from, const std::string& key) {
        const Value* written = from.find(key);
        Value object =
            written == nullptr || written->is_null() ? json::Object{} : as_object(key, *written);
        if (written != nullptr && !written->is_null()) from.erase(key);
        return object;
    };
    const Value own_set = take(keys, "set");
    const Value own_matrix = take(keys, "matrix");
    merge(base, keys.members());

    // A job's own value replaces an inherited matrix axis of the same name.
    Value matrix = take(base, "matrix");
    for (const Value* fixed : {&std::as_const(keys), &own_set}) {
        for (const json::Member& member : fixed->members()) {
            matrix.erase(member.key);
            if (member.value.is_null() || own_matrix.find(member.key) == nullptr) continue;
            member.value.location.fail(quote(member.key) + " is in the matrix too");
        }
    }
    Value set = take(base, "set");
    merge(set, own_set.members());
    merge(matrix, own_matrix.members());
    base.set("set", std::move(set));
    base.set("matrix", std::move(matrix));
    base.location = keys.location;
    return base;
}

/// The number of cells in a matrix, saturating just above the limit on jobs.
std::size_t cell_count(const json::Object& matrix) {
    std::size_t count = 1;
    for (const auto& [key, values, location] : matrix) {
        if (key == "input" || key == "output") {
            values.location.fail(quote(key) + " cannot be in a matrix; it takes a list itself");
        }
        if (!values.is_array() || values.items().empty())
            values.fail_expecting(key, "a list of values");
        count = std::min(count * values.items().size(), kMaxJobs + 1);
    }
    return count;
}

/// Applies one cell of the matrix. Each value goes to the job's key of that name, or else into
/// "set".
Value with_cell(Value keys, const json::Object& matrix, std::size_t cell, Placeholders& names) {
    std::size_t stride = 1;
    for (const json::Member& axis : matrix) stride *= axis.value.items().size();
    for (const auto& [key, values, location] : matrix) {
        stride /= values.items().size();
        const Value& value = values.items()[cell / stride % values.items().size()];
        (find_plain_option(key) != nullptr ? keys : *keys.find("set")).set(key, value);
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

/// Each step defines the placeholders that the later ones may use.
ManifestJob job_of(const Value& keys, const Input& input, Placeholders names,
                   const fs::path& folder) {
    ManifestJob job{.location = keys.location, .is_match = input.is_match};
    RenderRequest& request = job.request;
    request.scene.preset.folder = folder;
    for (const RenderOption* option : options_for(kManifestJob)) {
        if (option->is_required && keys.find(option->key) == nullptr) {
            job.location.fail("this job needs " + quote(option->key));
        }
    }
    const auto apply_expanded = [&](const char* key, std::string text,
                                    const json::Location& location) {
        apply_option(*find_manifest_option(key), json::located(std::move(text), location), request);
    };

    for (const json::Member& member : keys.members()) {
        const RenderOption* option = find_plain_option(member.key);
        if (option == nullptr) continue;
        if (const auto value = option_value(*option, member.value))
            apply_option(*option, *value, request);
        names.define(member.key, as_typed(member.key, member.value));
    }
    names.define("preset", fs::path(request.scene.preset.preset).stem());
    if (!input.path.empty()) {
        names.define("input", name_of_input(input.path, folder));
        names.define("folder", name_of_folder(input.path));
        apply_expanded("input", input.path, input.location);
    }

    for (const json::Member& set : keys.find("set")->members()) {
        apply_expanded("set", assignment_of(set, names), set.value.location);
    }
    for (const json::Member& set : keys.find("set")->members()) {
        names.define(set.key, names.in_text(as_typed(set.key, set.value)));
    }
    for (const Value& output : paths_of("output", *keys.find("output"), folder)) {
        apply_expanded("output", names.in_path(output), output.location);
    }
    if (const Value* report = keys.find("report")) {
        if (!report->is_text()) report->fail_expecting("report", "a path");
        check_path(*report, folder);
        apply_expanded("report", names.in_path(*report), report->location);
    }
    const Value* name = keys.find("name");
    job.name =
        name != nullptr ? names.in_text(as_typed("name", *name)) : request.outputs.front().name;
    return job;
}

void check_job_count(std::size_t jobs, const Value& keys) {
    if (jobs <= kMaxJobs) return;
    keys.location.fail(fmt::format("this makes more jobs than the limit of {}", kMaxJobs));
}

void add_jobs(Value keys, std::size_t entry, const fs::path& folder, JobChecks& checks,
              std::vector<ManifestJob>& jobs) {
    const json::Object matrix = keys.find("matrix")->members();
    keys.erase("matrix");
    const std::optional<Value> written =
        keys.find("input") != nullptr ? std::optional(*keys.find("input")) : std::nullopt;
    keys.erase("input");
    const std::size_t cells = cell_count(matrix);
    const bool inputs_vary = written && json::to_line(*written).find('{') != std::string::npos;
    std::vector<Input> inputs(1);
    for (std::size_t cell = 0; cell < cells; ++cell) {
        Placeholders names;
        const Value own = with_cell(keys, matrix, cell, names);
        if (written && (cell == 0 || inputs_vary)) inputs = find_inputs(*written, names, folder);
        check_job_count(jobs.size() + (cells - cell) * inputs.size(), keys);
        json::spend_on(own, inputs.size());
        for (const Input& input : inputs) {
            stop_if_interrupted();
            jobs.emplace_back(job_of(own, input, names, folder)).entry = entry;
            checks.check(jobs.back(), own);
        }
    }
}

}  // namespace

fs::path folder_of_manifest(const fs::path& manifest) {
    const fs::path real = resolved(manifest.parent_path());
    const fs::path relative = real.lexically_relative(fs::current_path());
    if (relative == ".") return {};
    return manifest.is_absolute() ? real : relative;
}

std::vector<ManifestJob> read_manifest(const Value& manifest, const fs::path& folder) {
    check_version(manifest.find("version"));
    check_keys(manifest, "a manifest", {"version", "description", "defaults", "jobs", "$schema"});
    const Value* written = manifest.find("jobs");
    if (written == nullptr) manifest.location.fail(R"(a manifest needs "jobs")");
    if (!written->is_array()) written->fail_expecting("jobs", "a list");

    Value defaults = json::Object{};
    if (const Value* given = manifest.find("defaults"))
        defaults = overlaid(defaults, *given, "defaults");

    // All matrices are counted before any is expanded, so that an oversized manifest fails quickly.
    const Budget budget(manifest.location.prefix(""));
    json::spend_on(defaults, written->items().size());
    std::size_t cells = 0;
    for (const Value& job : written->items()) {
        const Value keys = overlaid(defaults, job, "a job");
        check_job_count(cells += cell_count(keys.find("matrix")->members()), keys);
    }

    std::vector<ManifestJob> jobs;
    JobChecks checks;
    std::size_t entry = 0;
    for (const Value& job : written->items())
        add_jobs(overlaid(defaults, job, "a job"), entry++, folder, checks, jobs);
    return jobs;
}

}  // namespace retrofx::jobs::batch
