// Every source and effect at the ends of its parameters' ranges. A new one needs no change here.

#include <cmath>
#include <set>

#include "effects/catalog.h"
#include "effects/examples.h"
#include "json/parse.h"
#include "json/write.h"
#include "preset/tables.h"
#include "support/render/non_finite.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

using effects::Entry;
using Names = std::vector<std::string>;

bool is_numeric(const param::Spec& spec) {
    return spec.kind == param::Kind::Number || spec.kind == param::Kind::Integer;
}

/// An entry's example with its numbers at the ends of their ranges. Those that can be animated are
/// keyframed, so that one compiled shader serves every case: all are at their min in second 0 and
/// at their max in second 1, and then each visits both ends while the rest stay in between.
struct RangeEnds {
    RangeEnds(const Entry& entry, bool constants_at_max) : is_max(constants_at_max) {
        json::Value example = json::parse(entry.example, {entry.name});
        stretch(entry.params, example);
        text = json::to_line(example);
    }

    void stretch(const param::Table& table, json::Value& object) {
        for (const param::Spec& spec : table) {
            json::Value* given = object.find(spec.name);
            if (spec.kind == param::Kind::Object && given != nullptr) stretch(spec.members, *given);
            // A palette's "count" goes only with "auto", which needs footage.
            if (!is_numeric(spec) || (spec.name == "count" && object.find("colors") != nullptr))
                continue;
            object.set(spec.name, spec.freedom == param::Depends::OnTime
                                      ? keys_for(spec)
                                      : json::Value(is_max ? spec.max : spec.min));
        }
    }

    json::Value keys_for(const param::Spec& spec) {
        const double middle = std::floor((spec.min + spec.max) / 2);
        const double between = middle > spec.min ? middle : spec.max;
        json::Array keys;
        const auto add = [&](int second, double value) {
            keys.emplace_back(json::Array{second, value});
        };
        add(0, spec.min);
        add(1, spec.max);
        for (int second = 2; second < seconds; ++second) add(second, between);
        add(seconds++, spec.min);
        add(seconds++, spec.max);
        add(seconds, between);
        return json::Object{{"keys", keys}};
    }

    bool is_max;
    int seconds = 2;
    std::string text;
};

Names non_finite_in(const std::string& preset, int seconds) {
    const preset::Composition composition =
        compose(preset, {.sets = {"size=24x18", "fps=1", "duration=" + std::to_string(seconds)}});
    return non_finite_stages(composition.scene.graph, composition.picture, {0, seconds});
}

}  // namespace

TEST_CASE("the detector finds a NaN or an infinity that a later stage hides") {
    const auto count_with = [](const std::string& red) {
        graph::Graph graph;
        const auto add = [&](const std::string& color, std::vector<graph::Input> inputs) {
            const std::string code = "vec4 shade(vec2 uv, Params p) { return " + color + "; }\n";
            return graph.add({.size = {4, 2},
                              .work = graph::Stage{.prelude = code, .inputs = std::move(inputs)}});
        };
        const graph::ImageId first = add("vec4(" + red + ", 0.0, 0.0, 1.0)", {});
        const graph::ImageId last =
            add("step(0.5, input_color())", {{"input", first, graph::Access::Pixel}});
        return non_finite_stages(graph, last, {0, 1}).size();
    };
    CHECK(count_with("sqrt(uv.x)") == 0);
    CHECK(count_with("sqrt(uv.x - 0.5)") == 1);
    CHECK(count_with("1.0 / floor(4.0 * uv.x)") == 1);
}

TEST_CASE_METHOD(ExampleFiles, "every stage stays finite at both ends of every number's range") {
    const auto check = [](const Entry& entry, const auto& as_preset) {
        std::set<std::string> done;
        for (const bool is_max : {false, true}) {
            const RangeEnds ends(entry, is_max);
            if (!done.insert(ends.text).second) continue;
            CAPTURE(ends.text);
            CHECK(non_finite_in(as_preset(ends.text), ends.seconds) == Names{});
        }
    };
    for (const Entry* entry : preset::source_entries()) check(*entry, as_source);
    for (const Entry* entry : preset::effect_entries()) {
        if (!reshapes(*entry)) check(*entry, on_card);
    }
}

// These keys exclude each other, so each goes to its ends alone.
TEST_CASE("every number that reshapes an image stays finite at its ends, or leaves nothing") {
    for (const Entry* entry : preset::effect_entries()) {
        if (!reshapes(*entry)) continue;
        for (const param::Spec& spec : entry->params) {
            if (!is_numeric(spec)) continue;
            for (const double end : {spec.min, spec.max}) {
                const std::string effect =
                    json::to_line(json::Object{{"type", entry->name}, {spec.name, end}});
                CAPTURE(effect);
                try {
                    const Names found = non_finite_in(on_card(effect), 1);
                    CHECK(found.empty());
                } catch (const InputError& error) {
                    CHECK_THAT(error.what(), has("leaves nothing"));
                }
            }
        }
    }
}

}  // namespace retrofx::test
