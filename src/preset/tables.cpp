#include "preset/tables.h"

#include <algorithm>

#include "base/limits.h"
#include "base/strings.h"
#include "effects/catalog.h"
#include "effects/chain/audio_setting.h"
#include "effects/chain/caption.h"
#include "effects/chain/chain.h"
#include "effects/chain/include_params.h"
#include "effects/chain/layout/aspect.h"
#include "effects/chain/layout/compare.h"
#include "effects/chain/loop.h"
#include "effects/chain/named_chains.h"
#include "effects/sources/footage/input.h"
#include "effects/sources/text/subtitles.h"
#include "media/write/formats.h"
#include "param/reader.h"
#include "param/schema.h"
#include "preset/document.h"
#include "scene/frame_rate.h"

namespace retrofx::preset {
namespace {

using effects::Entry;
using param::Table;

Table output_params() {
    using media::Format;
    const auto any_of = [](const media::FormatFilter& filter) {
        return media::list_titles(filter, "or");
    };
    const std::string animated = any_of(&Format::is_animated_image);
    return {
        param::number(
            "quality", {.min = 1, .max = 100},
            "The quality of " + any_of(&Format::has_quality) +
                " output. Higher looks better and makes a larger file. The default is 80.")
            .constant(),
        param::integer("plays", {0, 0, 65535},
                       "How many times a " + animated + " plays. 0 loops forever.")
            .constant(),
        param::number("hold", {0, 0, 600},
                      "Extra seconds that a " + animated + " stays on its last frame.")
            .constant(),
        param::number("crf", {18, 0, 51},
                      "The quality of " + any_of(&Format::has_crf) +
                          " output as x264's constant rate factor. Lower looks better and makes a "
                          "larger file. `quality` overrides it.")
            .constant(),
        param::choice("speed", {media::kSpeeds.begin(), media::kSpeeds.end()},
                      "The encoder speed for " + any_of(&Format::has_speed) +
                          " output. Slower settings make smaller files.")
            .defaults_to(R"("veryfast")"),
        param::number("loudness", {.min = -50, .max = -5},
                      "The audio's integrated loudness, in LUFS; -14 suits most sites. By default "
                      "the level is unchanged.")
            .constant(),
        param::number("true_peak", {-1, -20, 0}, "With `loudness`, the highest true peak, in dBTP.")
            .constant(),
        param::choice("encoder", {media::kH264Encoders.begin(), media::kH264Encoders.end()},
                      "The H.264 encoder for an MP4. `nvenc` needs an NVIDIA GPU, and `vaapi` "
                      "one from Intel or AMD."),
    };
}

Table make_preset_params() {
    Table chain = effects::Chain::params();
    // A preset may contain only effects, and get its source from -i or an including preset.
    chain.front().is_required = false;
    return chain +
           Table{
               scene::frame_rate_spec(
                   "The frame rate. The default is the source's rate, or 30 if it has none. A "
                   "source rate above 60 is divided by the smallest whole number that brings it to "
                   "60 or less. Without `fps`, an animated image keeps all its frames and delays."),
               param::number("duration", {.min = 0, .max = limits::kSeconds},
                             "The length in seconds. The default is the source's length, or 4 if "
                             "it has none.")
                   .constant(),
               param::integer("seed", {0, 0, 4294967295.0}, "The random seed.").constant(),
               effects::Loop::spec(),
               effects::aspect_spec(),
               effects::compare_spec(),
               effects::caption_spec(),
               effects::subtitles_spec(),
               effects::input_spec(),
               effects::vars_spec(
                   "Named values, written as `${name}` in text and as `name` in expressions."),
               effects::NamedChains::spec(),
               effects::audio_spec(),
               param::object("output", output_params(), "Encoder settings."),
               param::text("description", nullptr, "What the preset is for."),
               param::integer("version", {1, 1, kFormatVersion},
                              "The version of the preset format.")
                   .constant(),
               param::custom("$schema", "text", R"({"type": "string"})",
                             "The path of the saved output of `retrofx schema`, for editors."),
           };
}

template <typename Spec>
std::vector<const Entry*> entries_of(const std::vector<Spec>& catalog) {
    std::vector<const Entry*> entries;
    entries.reserve(catalog.size());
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

std::optional<param::Setting> read_key(const std::string& key, const json::Value& value) {
    const param::Spec* spec = nullptr;
    for (const std::string_view name : split(key, '.')) {
        spec = param::find(spec != nullptr ? spec->members : preset_params(), name);
        if (spec == nullptr) return std::nullopt;
    }
    param::Scope no_vars;
    return param::Reader().read(*spec, key, value, no_vars);
}

std::vector<const Entry*> source_entries() {
    return entries_of(effects::source_catalog());
}

std::vector<const Entry*> effect_entries() {
    std::vector<const Entry*> entries = entries_of(effects::effect_catalog());
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

json::Value preset_schema() {
    json::Value source = types_schema(source_entries(), effects::common_source_params());
    const json::Value detected_from_path =
        json::Object{{"type", "object"},
                     {"required", json::Array{"path"}},
                     {"not", json::Object{{"required", json::Array{"type"}}}}};
    source.find("anyOf")->items().push_back(detected_from_path);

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
