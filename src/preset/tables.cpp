#include "preset/tables.h"

#include <algorithm>

#include "base/limits.h"
#include "effects/catalog.h"
#include "effects/chain/audio_setting.h"
#include "effects/chain/chain.h"
#include "effects/chain/include_params.h"
#include "effects/chain/loop.h"
#include "effects/chain/named_chains.h"
#include "media/write/sink.h"
#include "param/schema.h"
#include "preset/document.h"
#include "scene/frame_rate.h"

namespace retrofx::preset {
namespace {

using effects::Entry;
using param::Table;

Table output_params() {
    return {
        param::number(
            "quality", {.min = 1, .max = 100},
            "Of GIF, WebP, MP4 and WebM: higher is better and larger. Left out, it is 80.")
            .constant(),
        param::integer("plays", {0, 0, 65535},
                       "How many times a GIF, WebP or APNG plays. 0 is for ever.")
            .constant(),
        param::number("hold", {0, 0, 600},
                      "Extra seconds that a GIF, WebP or APNG stays on its last frame.")
            .constant(),
        param::number("crf", {18, 0, 51},
                      "MP4's quality on x264's own scale: lower is better and larger. A `quality` "
                      "takes its place.")
            .constant(),
        param::choice(
            "speed", {media::kSpeeds.begin(), media::kSpeeds.end()},
            "Of the encoders of MP4, WebM, WebP, APNG and sprite sheets: slower ones make "
            "smaller files.")
            .defaults_to(R"("veryfast")"),
        param::choice("encoder", {media::kH264Encoders.begin(), media::kH264Encoders.end()},
                      "What encodes an MP4's picture. `nvenc` needs an NVIDIA GPU, and `vaapi` "
                      "one from Intel or AMD."),
    };
}

Table make_preset_params() {
    Table chain = effects::Chain::params();
    // A preset may be effects alone, for -i or another preset to give a source.
    chain.front().is_required = false;
    return chain +
           Table{
               scene::frame_rate_spec(
                   "Frames a second. Left out, it is the source's, else 30. A source's rate above "
                   "60 is divided by the least whole number that brings it to 60 or less. "
                   "Unless it is stated, an animation keeps every frame and its own delays."),
               param::number("duration", {.min = 0, .max = limits::kSeconds},
                             "In seconds. Left out, it is the source's own length, else 4.")
                   .constant(),
               param::integer("seed", {0, 0, 4294967295.0}, "Picks all that is left to chance.")
                   .constant(),
               effects::Loop::spec(),
               effects::vars_spec("Named values: `${name}` in text, and `name` in expressions."),
               effects::NamedChains::spec(),
               effects::audio_spec(),
               param::object("output", output_params(), "Settings of the encoders."),
               param::text("description", nullptr, "What the preset is for."),
               param::integer("version", {1, 1, kFormatVersion}, "Of the format.").constant(),
               param::custom("$schema", "text", R"({"type": "string"})",
                             "For editors: where the output of `retrofx schema` is saved."),
           };
}

template <typename Spec>
std::vector<const Entry*> entries_of(const std::vector<Spec>& catalog) {
    std::vector<const Entry*> entries;
    entries.reserve(catalog.size() + 1);
    for (const Spec& spec : catalog) entries.push_back(&spec.entry);
    return entries;
}

json::Value types_schema(const std::vector<const Entry*>& entries, const Table& common) {
    Table types;
    for (const Entry* entry : entries) {
        types.push_back(param::object(entry->name, entry->params + common, entry->summary));
    }
    return param::schema_of(param::tagged("", std::move(types), ""));
}

}  // namespace

const Table& preset_params() {
    static const Table table = make_preset_params();
    return table;
}

const Entry& include_entry() {
    static const Entry entry{
        .name = std::string(effects::kIncludeType),
        .summary = "Applies another preset's effects.",
        .details = "Its source, size and timing are not used.",
        .example = R"({"type": "preset", "name": "demo", "vars": {"curve": 0.3}, "mix": 0.8})",
        .params = effects::include_params(),
    };
    return entry;
}

std::vector<const Entry*> source_entries() {
    return entries_of(effects::source_catalog());
}

std::vector<const Entry*> effect_entries() {
    std::vector<const Entry*> entries = entries_of(effects::effect_catalog());
    entries.push_back(&include_entry());
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

json::Value preset_schema() {
    json::Value source = types_schema(source_entries(), effects::common_source_params());
    const json::Value told_by_path =
        json::Object{{"type", "object"},
                     {"required", json::Array{"path"}},
                     {"not", json::Object{{"required", json::Array{"type"}}}}};
    source.find("anyOf")->items().push_back(told_by_path);

    json::Value definitions = param::schema_definitions();
    definitions.set("source", std::move(source));
    definitions.set("effect", types_schema(effect_entries(), effects::common_effect_params()));

    json::Value schema = json::Object{{"$schema", "http://json-schema.org/draft-07/schema#"},
                                      {"title", "retrofx preset"}};
    const json::Value top = param::schema_of(param::object("", preset_params(), ""));
    for (const json::Member& member : top.find("anyOf")->items().front().members()) {
        schema.set(member.key, member.value);
    }
    schema.set("definitions", std::move(definitions));
    return schema;
}

}  // namespace retrofx::preset
