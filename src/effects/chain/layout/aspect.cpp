#include "effects/chain/layout/aspect.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "base/strings.h"
#include "effects/catalog.h"

namespace retrofx::effects {
namespace {

constexpr const char* kAspectForms = R"("W:H", such as "9:16", or a number from 0.1 to 10)";
constexpr double kMaxAspect = 10;

bool is_one_of(const param::Setting& entry, std::initializer_list<std::string_view> types) {
    return std::ranges::count(types, entry.type) > 0;
}

bool has_key(const param::Setting& object, std::string_view key) {
    const param::Setting* member = object.find(key);
    return member != nullptr && member->is_given;
}

bool is_placed_in_pixels(const param::Setting& entry) {
    return has_key(entry, "quad") || has_key(entry, "camera") ||
           (has_key(entry, "position") &&
            entry["position"].animated().measures() == param::Measures::Nothing);
}

bool effects_reflow(const param::Setting& effects);

bool layer_reflows(const param::Setting& layer) {
    const param::Setting& source = layer["source"];
    if (is_placed_in_pixels(layer)) return false;
    if (has_key(layer, "size") || has_key(source, "fit")) return true;  // It keeps its own shape.
    if (is_one_of(source, {"shapes", "panel", "chain"}) || is_placed_in_pixels(source))
        return false;
    return effects_reflow(layer["effects"]);
}

bool effects_reflow(const param::Setting& effects) {
    return std::ranges::all_of(effects.items(), [](const param::Setting& effect) {
        if (!effect["enabled"].flag()) return true;
        const EffectSpec& spec = *find_in(effect_catalog(), effect.type);
        if (spec.nested_effects) return effects_reflow(spec.nested_effects(effect));
        if (effect.type == "layer") return layer_reflows(effect);
        return !is_one_of(effect, {"crop", "vision"}) && !is_placed_in_pixels(effect);
    });
}

}  // namespace

param::Spec aspect_spec() {
    return param::custom("aspect", kAspectForms, R"({"type": ["string", "number", "array"]})",
                         "[Reshapes](editing.md#vertical-video) the picture, keeping the length of "
                         "its shorter side.");
}

double read_aspect(const json::Value& written) {
    json::Array sides{written};
    if (written.is_array()) sides = written.items();
    if (written.is_text()) {
        std::string text = lower_case(written.text());
        std::ranges::replace_if(
            text, [](char each) { return each == 'x' || each == '/'; }, ':');
        sides.clear();
        for (const std::string_view side : split(text, ':'))
            sides.emplace_back(parse_number(side).value_or(0));
    }
    if (sides.size() == 1) sides.emplace_back(1);
    const bool are_numbers = sides.size() == 2 && sides[0].is_number() && sides[1].is_number();
    const double aspect =
        are_numbers && sides[1].number() > 0 ? sides[0].number() / sides[1].number() : 0;
    if (aspect < 1 / kMaxAspect || aspect > kMaxAspect)
        written.fail_expecting("aspect", kAspectForms);
    return aspect;
}

bool can_reflow(const param::Setting& chain) {
    const param::Setting& source = chain["source"];
    return is_one_of(source, {"color", "gradient", "test_card", "text", "subtitles", "shader",
                              "timeline", "preset"}) &&
           source["fit"].text() != "world" && !is_placed_in_pixels(source) &&
           !has_key(chain, "camera") && effects_reflow(chain["effects"]);
}

void narrow_to_zoom(Canvas& canvas, const param::Setting& effects, const Clock& clock) {
    constexpr double kMaxFollowedZoom = 2.5;
    constexpr Vec2 kCentre{0.5, 0.5};
    for (const param::Setting& effect : effects.items()) {
        if (!canvas.is_reshaped || effect.type != "transform" || !effect["enabled"].flag())
            continue;
        const Signal scale = clock.signal(effect.measured_in(canvas.size)["scale"].animated());
        const double share = 1 / std::clamp(clock.largest(scale), 1.0, kMaxFollowedZoom);
        canvas.visible_from = kCentre + (canvas.visible_from - kCentre) * share;
        canvas.visible_until = kCentre + (canvas.visible_until - kCentre) * share;
    }
}

std::size_t count_last_titles(const param::Setting& effects) {
    const auto is_title = [](const param::Setting& effect) {
        return effect.type == "layer" && is_one_of(effect["source"], {"text", "subtitles"}) &&
               !has_key(effect, "size") && layer_reflows(effect);
    };
    const param::Setting::Children& all = effects.items();
    return std::find_if_not(all.rbegin(), all.rend(), is_title) - all.rbegin();
}

}  // namespace retrofx::effects
