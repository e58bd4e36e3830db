#include "jobs/batch/record.h"

#include <climits>

#include "base/limits.h"
#include "io/pending_file.h"
#include "jobs/destinations.h"
#include "jobs/digests.h"
#include "jobs/options/render_option.h"
#include "jobs/outputs/purpose.h"
#include "jobs/render/report.h"
#include "jobs/version.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/sha256.h"
#include "media/write/numbered_name.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;
using json::Array;
using json::Object;
using json::Value;

std::string settings_digest(const ManifestJob& job) {
    Value settings = Object{};
    for (const auto& [key, texts] : job.request.given) {
        if (find_manifest_option(key)->impact != Impact::None)
            settings.set(key, json::to_array(texts));
    }
    // A destination is recorded by its limits, which the user's destinations file can change.
    if (const auto& name = job.request.fit.destination)
        settings.set("for", find_destination(*name).written_limits);
    return media::sha256_of_text(json::to_line(settings));
}

Array listed(const Digests& digests) {
    Array list;
    for (const auto& [name, sum] : digests)
        list.emplace_back(Object{{"path", name}, {"sha256", sum}});
    return list;
}

/// A single digest of all the files of an output. A sequence may have thousands.
Value content_of(const media::Output& output, FrameRange frames) {
    const std::vector<std::string> files = files_of(output, frames);
    std::string sums;
    for (const std::string& file : files) sums += media::sha256_of_file(file);
    return files.size() == 1 ? sums : media::sha256_of_text(sums);
}

/// Checks the shape of a record, which may have been edited or badly merged.
bool is_valid(const Value& written) {
    const auto is_count = [](const Value* value, double max) {
        return value != nullptr && value->is_number() && value->number() >= 0 &&
               value->number() <= max;
    };
    const auto has = [&](const char* key) { return written.find(key) != nullptr; };
    if (!std::ranges::all_of(std::array{"retrofx", "settings", "inputs", "sha256", "size"}, has))
        return false;
    const Value& size = *written.find("size");
    return written.find("inputs")->is_array() && size.is_array() && size.items().size() == 2 &&
           is_count(&size.items().front(), INT_MAX) && is_count(&size.items().back(), INT_MAX) &&
           is_count(written.find("bytes"), 1e18) &&
           is_count(written.find("first_frame"), limits::kFrames) &&
           is_count(written.find("frames"), limits::kFrames);
}

Record record_from(const Value& written) {
    const auto count = [&](const char* key) { return std::llround(written.find(key)->number()); };
    const Array& size = written.find("size")->items();
    const Value* choices = written.find("choices");
    return {{static_cast<int>(size[0].number()), static_cast<int>(size[1].number())},
            count("bytes"),
            {count("first_frame"), count("first_frame") + count("frames")},
            choices != nullptr && choices->is_array() ? choices->items() : Array()};
}

/// Returns nothing if `read` throws an InputError.
std::optional<Value> if_readable(const auto& read) try {
    return read();
} catch (const InputError&) {
    return std::nullopt;
}

/// The path of the first of `inputs` that `others` lacks.
std::optional<std::string> first_not_in(const Value& inputs, const Value& others) {
    std::set<std::string> known;
    std::ranges::transform(others.items(), std::inserter(known, known.end()), json::to_line);
    for (const Value& input : inputs.items()) {
        if (known.contains(json::to_line(input))) continue;
        return json::to_line(input.find("path") != nullptr ? *input.find("path") : input);
    }
    return std::nullopt;
}

}  // namespace

Value recipe_of(const ManifestJob& job, const std::set<fs::path>& read) {
    return Object{{"retrofx", build_id()},
                  {"settings", settings_digest(job)},
                  {"inputs", listed(digests_of(read, job.request.folder()))}};
}

fs::path record_path_of(const std::string& output) {
    const fs::path path = output;
    return path.parent_path() / ".retrofx" / (path.filename().string() + ".json");
}

bool has_record(const std::string& output) {
    std::error_code missing;
    return is_regular_file(record_path_of(output), missing);
}

std::vector<std::string> files_of(const media::Output& output, FrameRange frames) {
    if (!output.format->is_sequence()) return media::names_written(output);
    const media::NumberedName name = media::NumberedName::parse(output.name).value();
    std::vector<std::string> files;
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame)
        files.push_back(name.path_of(frame));
    return files;
}

Record save_record(const Value& recipe, const RenderedOutput& delivered) {
    const Record record{
        .size = delivered.written.size,
        .bytes = delivered.written.bytes,
        .frames = {delivered.frames.begin, delivered.frames.begin + delivered.frame_count},
        .choices = choices_of(delivered.choices)};
    Value written = recipe;
    written.set("sha256", content_of(delivered.output, record.frames));
    written.set("size", Array{record.size.width, record.size.height});
    written.set("bytes", record.bytes);
    written.set("first_frame", record.frames.begin);
    written.set("frames", record.frames.count());
    written.set("choices", record.choices);
    const fs::path path = record_path_of(delivered.output.name);
    refuse_foreign_file(path, Purpose::Record);
    write_file(path, json::to_document(written));
    return record;
}

Inspected inspect(const std::string& output, const Value& recipe, const fs::path& folder) {
    const std::string file = folder / output;
    const auto stale = [](std::string why) { return Inspected{.why_stale = std::move(why)}; };
    if (!has_record(file)) return stale(quote(output) + " has no record");
    const std::optional<Value> written =
        if_readable([&] { return json::parse_file(record_path_of(file)); });
    if (!written || !is_valid(*written))
        return stale("the record of " + quote(output) + " is damaged");

    const auto differs = [&](const char* key, const Value& now) {
        return json::to_line(*written->find(key)) != json::to_line(now);
    };
    if (differs("retrofx", *recipe.find("retrofx")))
        return stale("another build of retrofx made it");
    if (differs("settings", *recipe.find("settings"))) return stale("its settings have changed");
    const Value& before = *written->find("inputs");
    const Value& now = *recipe.find("inputs");
    if (const auto path = first_not_in(now, before)) return stale(*path + " has changed");
    if (const auto path = first_not_in(before, now)) return stale(*path + " is no longer read");

    const Record record = record_from(*written);
    const std::optional<Value> content =
        if_readable([&] { return content_of(media::parse_output(file), record.frames); });
    if (!content) return stale(quote(output) + " is missing");
    return differs("sha256", *content) ? stale(quote(output) + " was changed") : Inspected{record};
}

}  // namespace retrofx::jobs::batch
