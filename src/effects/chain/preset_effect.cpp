#include "effects/chain/effect_list.h"
#include "effects/chain/include_params.h"
#include "effects/chain/named_chains.h"
#include "effects/entry_reader.h"

namespace retrofx::effects {
namespace {

const param::Setting& included_effects(const param::Setting& include) {
    return include[kIncluded]["effects"];
}

Picture build_preset(const Builder& builder, const Picture& input) {
    Context context = builder.context();
    NamedChains chains(builder[kIncluded]["chains"], context.canvas);
    context.clock.preset_start = context.clock.start;
    chains.start(context.clock, builder.seed(), ratio(input.output, context.canvas.size).y);
    context.canvas.chains = &chains;
    return apply_effects(included_effects(builder.settings()).items(), input, context,
                         builder.seed());
}

param::Setting read_preset_effect(EntryReader& reader, const WrittenEntry& written) {
    return reader.read_include(written, EntryReader::Role::Effect);
}

}  // namespace

EffectSpec preset_effect() {
    return {
        .entry = {.name = "preset",
                  .summary = "Applies another preset's effects.",
                  .details = "Its source, size and timing are not used.",
                  .example =
                      R"({"type": "preset", "name": "demo", "vars": {"curve": 0.3}, "mix": 0.8})",
                  .params = include_params(),
                  .read = read_preset_effect,
                  .alias_key = "name"},
        .build = build_preset,
        .nested_effects = included_effects,
    };
}

}  // namespace retrofx::effects
