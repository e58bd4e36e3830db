#include "fuzz/random_preset.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "effects/catalog.h"
#include "json/parse.h"
#include "param/easing.h"
#include "preset/tables.h"

namespace retrofx::test {
namespace {

using json::Array;
using json::Object;
using json::Value;
using param::Kind;
using param::Spec;

constexpr double kClipSeconds = 2;

/// No call may have two arguments that draw from this, since compilers order those differently.
class Dice {
public:
    explicit Dice(Seed seed) : seed_(seed) {}

    double unit() { return unit_hash(seed_, throws_++); }
    bool random(double share) { return unit() < share; }
    std::size_t below(std::size_t end) { return hash(seed_, throws_++) % end; }

    template <typename Choices>
    auto any_of(const Choices& choices) {
        return choices[below(choices.size())];
    }

    /// `choices` is a JSON list.
    Value any_in(std::string_view choices) { return any_of(json::parse(choices, {}).items()); }

private:
    Seed seed_;
    int throws_ = 0;
};

/// For the keys whose tables cannot say what makes sense, by name.
const std::map<std::string, std::string_view> kSamples{
    {"characters", R"([" .#", "01"])"},
    {"duration", "[0.5, 0.7, 1.25]"},
    {"during", "[[0, 0.5], [0.3, 1]]"},
    {"fade", "[0, 0.2, 0.25]"},
    {"fade_out", "[0, 0.25]"},
    {"font", R"(["Spleen"])"},
    {"format", R"(["%H:%M:%S:%f", "%-I %p"])"},
    {"fps", R"([3, 7.5, "25/3", 60])"},
    {"from", R"([0, 0.3, 0.5, "duration / 3"])"},
    {"grid", R"([[8, 6], "4x3", [1, 1]])"},
    {"occluders", R"([[[[2, 2], [9, 3], [5, 12]]], [{"wall": [[0, 9], [20, "9 + t"]]}]])"},
    {"quad", "[[[1, 1], [20, 3], [18, 12], [0, 10]]]"},
    {"rect", "[[2, 1, 20, 14]]"},
    {"region", "[[1, 2, 6, 5]]"},
    {"script", R"([[{"print": "ONE\nTWO"}, {"wait": 0.3}, {"ask": "why"}, {"clear": true}],
                   [{"objective": "GO"}, {"input": "abc"}, {"backspace": 2}, {"complete": "GO"}]])"},
    {"size", R"([[24, 18], "16x", "x9", {"min_height": 20}, [7, 3]])"},
    {"start", R"(["19:42:10", "59"])"},
    {"trim", R"([[0.1, 0.4], "0.2:"])"},
    {"until", "[0.8, 1, 1.6]"},
};

class Generator {
public:
    explicit Generator(Seed seed) : dice_(seed) {}

    Value preset() {
        Value preset = Object{{"size", dice_.any_in("[[32, 24], [21, 13], [16, 40]]")},
                              {"fps", dice_.any_in(R"([4, 6, "16/3"])")},
                              {"duration", kClipSeconds},
                              {"seed", dice_.below(1000)},
                              {"loop", dice_.any_in(R"([false, false, true, "fade", "bounce"])")}};
        preset.set("vars", Object{{"heat", animated(param::number("", {0.5, 0, 1}, ""))}});
        is_heat_defined_ = true;
        preset.set("chains",
                   Object{{"atlas", Object{{"source", Object{{"type", "gradient"}}},
                                           {"effects", Array{Object{{"type", "noise"}}}}}}});
        preset.set("source", source());
        preset.set("effects", effects());
        return preset;
    }

private:
    /// Mostly near the default, since a large count or size only makes a slow test.
    double number(const Spec& spec) {
        if (spec.freedom == param::Depends::OnClip) return round(kClipSeconds * dice_.unit());
        const double usual = spec.initial.is_number() ? std::abs(spec.initial.number()) : 0;
        const double reach = std::max(2 * usual, 12.0);
        const double min = std::max(spec.min, -reach);
        const double max = std::clamp(reach, min, spec.max);
        const double share = std::clamp(1.2 * dice_.unit() - 0.1, 0.0, 1.0);
        const double number = min + share * (max - min);
        return std::clamp(spec.kind == Kind::Integer ? std::round(number) : round(number), min,
                          max);
    }

    static double round(double number) { return std::round(number * 100) / 100; }

    Value constant(const Spec& spec) {
        if (spec.kind == Kind::Color) {
            return dice_.any_in(R"(["teal", "#f80", "#20406080", [1, 0.5, 0], [0, 0, 0, 0]])");
        }
        if (spec.kind != Kind::Point) return number(spec);
        const double reach = dice_.random(0.5) ? 1 : 24;
        return Array{round(reach * dice_.unit()), round(reach * dice_.unit())};
    }

    Value animated(const Spec& spec) {
        if (spec.freedom != param::Depends::OnTime || dice_.random(0.6)) return constant(spec);
        if (spec.kind == Kind::Color || spec.kind == Kind::Point || dice_.random(0.5)) {
            Array keys;
            for (double time = 0; keys.size() < 3; time += round(dice_.unit())) {
                keys.emplace_back(Array{time, constant(spec), dice_.any_of(param::easing_names())});
            }
            return Object{{"keys", keys}};
        }
        const Value share =
            is_heat_defined_ && dice_.random(0.2) ? Value("heat") : dice_.any_in(R"x([
            "progress", "abs(sin(5 * t))", "noise(t * 3)", "frame == 3", "t > 1", "t / duration"])x");
        const double from = number(spec);
        return fmt::format("{} + {} * ({})", from, round(number(spec) - from), share.text());
    }

    /// Nothing for what must name a file or a thing.
    std::optional<Value> value(const Spec& spec) {
        const bool is_namesake = spec.kind == Kind::Flag || spec.kind == Kind::Choice ||
                                 (spec.name == "size" && spec.kind != Kind::Custom);
        if (kSamples.contains(spec.name) && !is_namesake)
            return dice_.any_in(kSamples.at(spec.name));
        if (param::component_count(spec.kind) > 0) return animated(spec);
        switch (spec.kind) {
            case Kind::Flag: return dice_.random(spec.name == "enabled" ? 0.9 : 0.5);
            case Kind::Choice: return dice_.any_of(spec.choices);
            case Kind::Size: return dice_.any_in(kSamples.at("grid"));
            case Kind::Object: return with_keys(Object{}, spec.members);
            case Kind::OneOf: return value(dice_.any_of(spec.members));
            case Kind::Source: return source();
            case Kind::Effects: return effects();
            case Kind::List: return list(spec);
            case Kind::Text:
                if (spec.name == "id" || spec.name == "name") return std::nullopt;
                return dice_.any_in(R"(["A", "two words", "ONE\nTWO", "\u00e9"])");
            case Kind::Tagged: {
                const Spec type = dice_.any_of(spec.members);
                return with_keys(Object{{"type", type.name}}, type.members);
            }
            default: return spec.is_required ? std::optional<Value>("frames/0.png") : std::nullopt;
        }
    }

    std::optional<Value> list(const Spec& spec) {
        const std::size_t count = std::max<std::size_t>(spec.min_items, 1) + dice_.below(3);
        Array items;
        while (items.size() < std::min(count, spec.max_items.value_or(count))) {
            const std::optional<Value> item = value(spec.members[0]);
            if (!item) return std::nullopt;
            items.push_back(*item);
        }
        return items;
    }

    Value with_keys(Value object, const param::Table& table) {
        const double share = std::min(0.3, 3.0 / static_cast<double>(table.size()));
        for (const Spec& spec : table) {
            const bool is_given = object.find(spec.name) != nullptr;
            const bool holds_chains =
                spec.kind == Kind::Source || spec.kind == Kind::Effects || spec.name == "clips";
            if (is_given && spec.kind == Kind::Path) continue;
            if (spec.name == "host" || (holds_chains && depth_ > 2)) continue;
            const bool is_needed =
                spec.is_required || spec.name == "duration" || spec.name == "occluders";
            if (!holds_chains && !(is_needed && !is_given) && !dice_.random(share)) continue;
            if (std::optional<Value> drawn = value(spec)) object.set(spec.name, std::move(*drawn));
        }
        return object;
    }

    /// Starts from the entry's example. One time in four it is one of `favourites`, which compose
    /// others or keep history.
    Value entry(const std::vector<const effects::Entry*>& entries, const param::Table& common,
                const std::vector<std::string>& favourites) {
        const effects::Entry* entry = dice_.any_of(entries);
        if (depth_ < 2 && dice_.random(0.25)) {
            entry = *std::ranges::find(entries, dice_.any_of(favourites), &effects::Entry::name);
        }
        ++depth_;
        const Value object = with_keys(json::parse(entry->example, {}), entry->params);
        --depth_;
        return with_keys(object, common);
    }

    Value source() {
        return entry(preset::source_entries(), effects::common_source_params(), {"timeline"});
    }

    Value effects() {
        Array list(depth_ == 0 ? 1 + dice_.below(3) : dice_.below(2));
        for (Value& effect : list) {
            effect = entry(preset::effect_entries(), effects::common_effect_params(),
                           {"layer", "afterglow"});
        }
        return list;
    }

    Dice dice_;
    int depth_ = 0;
    bool is_heat_defined_ = false;
};

void list_values(Value& value, std::vector<Value*>& values) {
    if (value.is_array()) {
        for (Value& item : value.items()) list_values(item, values);
    } else if (value.is_object()) {
        for (json::Member& member : value.members()) list_values(member.value, values);
    }
    values.push_back(&value);
}

}  // namespace

Value random_preset(Seed seed) {
    return Generator(seed).preset();
}

Value mutated(Value preset, Seed seed) {
    Dice dice(hash_text(seed, "mutation"));
    for (std::size_t count = 1 + dice.below(2); count > 0; --count) {
        std::vector<Value*> values;
        list_values(preset, values);
        values.pop_back();  // The preset itself.
        Value& value = *dice.any_of(values);
        if (value.is_number() && dice.random(0.8)) {
            value = dice.any_in("[0, -1, 1e-9, 0.001, 1000, 16384, 1e6, 1e7, -1e7, 1e300]");
        } else if (value.is_object() && !value.members().empty() && dice.random(0.7)) {
            const std::string key = dice.any_of(value.members()).key;
            if (dice.random(0.3)) value.set(key + 's', *value.find(key));
            value.erase(key);
        } else if (dice.random(0.3)) {
            value = Value(*dice.any_of(values));
        } else {
            value = dice.any_in(R"x([null, true, 3, "", "${heat}", "${none}", "1 / (t - 1)",
                                     "sqrt(-t)", "1e7 * t", [], {}, {"keys": []}])x");
        }
    }
    return preset;
}

}  // namespace retrofx::test
