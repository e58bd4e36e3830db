#include "effects/catalog.h"

#include <algorithm>

#include "effects/chain/trim.h"
#include "media/read/probe.h"
#include "media/read/sequence.h"

namespace retrofx::effects {

#define SOURCE(name) SourceSpec name##_source();
#define EFFECT(name) EffectSpec name##_effect();
#include "effects/catalog.def"
#undef SOURCE
#undef EFFECT

namespace {

struct Catalog {
    std::vector<SourceSpec> sources;
    std::vector<EffectSpec> effects;

    Catalog() {
#define SOURCE(name) sources.push_back(name##_source());
#define EFFECT(name) effects.push_back(name##_effect());
#include "effects/catalog.def"
    }
};

const Catalog& catalog() {
    static const Catalog built;
    return built;
}

}  // namespace

const std::vector<SourceSpec>& source_catalog() {
    return catalog().sources;
}

const std::vector<EffectSpec>& effect_catalog() {
    return catalog().effects;
}

bool plays_footage(const std::string& source_type) {
    return source_type == "video" || source_type == "sequence" || source_type == "sprite_sheet";
}

const SourceSpec* source_claiming(const std::filesystem::path& path) {
    // Opening a folder would log it as a file, which --watch then sees change with every output.
    if (media::names_sequence(path)) return nullptr;
    for (const SourceSpec& spec : source_catalog()) {
        if (spec.claims_path && spec.claims_path(path)) return &spec;
    }
    return nullptr;
}

const SourceSpec& source_for(const std::filesystem::path& path) {
    if (const SourceSpec* claiming = source_claiming(path)) return *claiming;
    const char* type = media::names_sequence(path) ? "sequence"
                       : media::is_still(path)     ? "image"
                                                   : "video";
    return *std::ranges::find_if(source_catalog(),
                                 [&](const SourceSpec& spec) { return spec.entry.name == type; });
}

const param::Table& common_source_params() {
    static const param::Table table{
        param::choice(
            "fit", {"contain", "cover", "blur", "stretch", "integer", "world"},
            "How it is fitted to another aspect ratio: with transparent bars, cropped, "
            "over a blurred copy of itself, distorted, or at a whole factor with bars. "
            "`world` lays it under the chain's `camera`, with its corner on the origin. "
            "The default is `cover` with a `focus`, and otherwise `blur` under an `aspect`."),
        param::point("focus", std::nullopt,
                     "The point that `cover` keeps nearest to the middle, from [0, 0] at the top "
                     "left to [1, 1]. The default is the centre.")
            .as_share(),
        param::choice("filter", {"sharp", "nearest", "linear"},
                      "How it is enlarged. `sharp` repeats pixels exactly at whole factors, and "
                      "keeps them evenly sized at other factors."),
        Trim::spec(),
    };
    return table;
}

const param::Table& common_effect_params() {
    static const param::Table table{
        param::text("id", nullptr, "A name for `--set`."),
        param::flag("enabled", true, "`false` skips the effect."),
        param::number("mix", {1, 0, 1}, "0 shows the effect's input, and 1 its result."),
        param::seconds("from", 0, "When it starts, in seconds."),
        param::seconds("until", std::nullopt,
                       "When it ends, in seconds. By default it runs to the end."),
    };
    return table;
}

}  // namespace retrofx::effects
