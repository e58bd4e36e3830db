#include "jobs/batch/outcome.h"

#include <algorithm>

#include "jobs/batch/reports/markup.h"
#include "json/parse.h"
#include "json/write.h"
#include "media/write/formats.h"

namespace retrofx::jobs::batch {
namespace {

using json::Value;

std::vector<std::string> texts_in(const Value& list) {
    std::vector<std::string> texts;
    for (const Value& item : list.items()) texts.push_back(item.text());
    return texts;
}

JobOutput job_output_from(const Value& written) {
    const json::Array& size = written.find("size")->items();
    return {.path = written.find("path")->text(),
            .size = {static_cast<int>(size[0].number()), static_cast<int>(size[1].number())},
            .bytes = std::llround(written.find("bytes")->number()),
            .frames = std::llround(written.find("frames")->number()),
            .files = texts_in(*written.find("files")),
            .choices = written.find("choices")->items()};
}

/// Converts every string in a value. JSON must be UTF-8 but file names need not be, so workers send
/// strings percent-encoded.
Value map_strings(Value value, std::string (*convert)(std::string_view)) {
    if (value.is_text()) return convert(value.text());
    if (value.is_array()) {
        for (Value& item : value.items()) item = map_strings(std::move(item), convert);
    } else if (value.is_object()) {
        for (json::Member& each : value.members())
            each.value = map_strings(std::move(each.value), convert);
    }
    return value;
}

}  // namespace

Value to_json(const Outcome& outcome) {
    json::Array listed;
    for (const JobOutput& output : outcome.outputs) {
        listed.emplace_back(
            json::Object{{"path", output.path},
                         {"format", media::parse_output(output.path).format->name},
                         {"size", json::Array{output.size.width, output.size.height}},
                         {"bytes", output.bytes},
                         {"frames", output.frames},
                         {"files", json::to_array(output.files)},
                         {"choices", output.choices}});
    }
    return json::Object{{"name", outcome.name},
                        {"preset", outcome.preset},
                        {"input", outcome.input.empty() ? Value() : outcome.input},
                        {"status", to_string(outcome.status)},
                        {"reason", outcome.reason},
                        {"seconds", std::round(outcome.seconds * 1000) / 1000},
                        {"warnings", json::to_array(outcome.warnings)},
                        {"outputs", listed}};
}

std::string to_line(const Outcome& outcome) {
    Value written = to_json(outcome);
    written.set("recipe", outcome.recipe);
    written.set("reads", json::to_array(outcome.reads));
    written.set("sets_unknown_key", outcome.sets_unknown_key);
    return json::to_line(map_strings(std::move(written), url_of));
}

Outcome outcome_from(const std::string& line) {
    const Value written = map_strings(json::parse(line, {"a worker's answer"}), path_of_url);
    const auto text = [&](const char* key) {
        return written.find(key)->is_text() ? written.find(key)->text() : "";
    };
    Outcome outcome{.name = text("name"),
                    .preset = text("preset"),
                    .input = text("input"),
                    .status = static_cast<Status>(std::ranges::find(kStatusNames, text("status")) -
                                                  kStatusNames.begin()),
                    .reason = text("reason"),
                    .seconds = written.find("seconds")->number(),
                    .warnings = texts_in(*written.find("warnings")),
                    .recipe = *written.find("recipe"),
                    .reads = texts_in(*written.find("reads")),
                    .sets_unknown_key = written.find("sets_unknown_key")->flag()};
    std::ranges::transform(written.find("outputs")->items(), std::back_inserter(outcome.outputs),
                           job_output_from);
    return outcome;
}

}  // namespace retrofx::jobs::batch
