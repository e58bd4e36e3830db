#include "jobs/batch/record.h"

#include "base/input_log.h"
#include "base/limits.h"
#include "base/pending_file.h"
#include "jobs/destinations.h"
#include "jobs/digests.h"
#include "jobs/version.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/numbered_name.h"
#include "media/sha256.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;
using json::Array;
using json::Object;
using json::Value;

std::string settings_digest(const RenderRequest& request) {
    const preset::Request& preset = request.scene.preset;
    Array settings{preset.preset, json::to_array(preset.sets), request.scene.no_fuse, request.mute};
    for (const std::optional<std::string>& flag :
         {preset.input, preset.trim, preset.grid, preset.fps, preset.duration, preset.seed,
          preset.quality, request.scene.size, request.frames.at, request.frames.frames,
          request.fit.max_size, request.fit.destination}) {
        settings.push_back(flag ? Value(*flag) : Value());
    }
    return media::sha256_of_text(json::to_line(settings));
}

Array listed(const Digests& digests) {
    Array list;
    for (const auto& [name, sum] : digests)
        list.emplace_back(Object{{"path", name}, {"sha256", sum}});
    return list;
}

/// One digest for all the files of an output, of which a sequence may have thousands.
Value content_of(const media::Output& output, FrameRange frames) {
    const std::vector<std::string> files = files_of(output, frames);
    std::string sums;
    for (const std::string& file : files) sums += media::sha256_of_file(file);
    return files.size() == 1 ? sums : media::sha256_of_text(sums);
}

/// Throws InputError if the record lacks it, as one that was edited may.
const Value& member(const Value& record, const char* key) {
    if (record.find(key) == nullptr) throw InputError("a record lacks a key");
    return *record.find(key);
}

std::int64_t count_of(const Value& value, std::int64_t most) {
    if (!value.is_number() || value.number() < 0 || value.number() > static_cast<double>(most)) {
        throw InputError("a record has a wrong number");
    }
    return std::llround(value.number());
}

std::pair<int, int> pair_of(const Value& value) {
    if (!value.is_array() || value.items().size() != 2) throw InputError("a record lacks a pair");
    return {count_of(value.items()[0], limits::kFrames),
            count_of(value.items()[1], limits::kFrames)};
}

std::string change_in_inputs(const Value& before, const Value& now) {
    std::set<std::string> known;
    if (before.is_array())
        std::ranges::transform(before.items(), std::inserter(known, known.end()), json::to_line);
    for (const Value& input : now.items()) {
        if (!known.contains(json::to_line(input)))
            return quote(input.find("path")->text()) + " has changed";
    }
    return "it reads fewer files";
}

}  // namespace

Value recipe_of(const Job& job) {
    const RenderRequest& request = job.request;
    std::set<fs::path> read;
    {
        const InputLog log;
        preset::compose(preset::load(request.scene.preset), request.scene.resize());
        if (request.fit.destination) find_destination(*request.fit.destination);
        for (const auto& [path, fingerprint] : log.as_read()) read.insert(path);
    }
    return Object{{"retrofx", version()},
                  {"settings", settings_digest(request)},
                  {"inputs", listed(digests_of(read))}};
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
    if (output.format != media::Format::PngSequence) return media::names_written(output);
    const media::NumberedName name = media::NumberedName::parse(output.name).value();
    std::vector<std::string> files;
    for (FrameIndex frame = frames.begin; frame < frames.end; ++frame)
        files.push_back(name.path_of(frame));
    return files;
}

Record save_record(const Value& recipe, const Delivered& delivered) {
    const Record record{
        .size = delivered.written.size,
        .bytes = delivered.written.bytes,
        .frames = {delivered.frames.begin, delivered.frames.begin + delivered.frame_count}};
    Value written = recipe;
    written.set("sha256", content_of(delivered.output, record.frames));
    written.set("size", Array{record.size.width, record.size.height});
    written.set("bytes", record.bytes);
    written.set("frames", Array{record.frames.begin, record.frames.end});
    write_file(record_path_of(delivered.output.name), json::to_document(written));
    return record;
}

Inspected inspect(const std::string& output, const Value& recipe) {
    if (!has_record(output)) return {.why_stale = "it has no record"};
    std::string why_stale = "its record is damaged";
    try {
        const Value written = json::parse_file(record_path_of(output));
        const auto differs = [&](const char* key, const Value& now) {
            return json::to_line(member(written, key)) != json::to_line(now);
        };
        const Value& inputs = *recipe.find("inputs");
        if (differs("retrofx", *recipe.find("retrofx")))
            return {.why_stale = "another version of retrofx made it"};
        if (differs("settings", *recipe.find("settings")))
            return {.why_stale = "its settings have changed"};
        if (differs("inputs", inputs))
            return {.why_stale = change_in_inputs(member(written, "inputs"), inputs)};

        const auto [width, height] = pair_of(member(written, "size"));
        const auto [begin, end] = pair_of(member(written, "frames"));
        const Record record{{width, height},
                            count_of(member(written, "bytes"), std::int64_t{1} << 53U),
                            {begin, end}};
        why_stale = "it is missing, or was changed";
        if (!differs("sha256", content_of(media::parse_output(output), record.frames)))
            return {record};
    } catch (const InputError&) {
        return {.why_stale = why_stale};
    }
    return {.why_stale = why_stale};
}

}  // namespace retrofx::jobs::batch
