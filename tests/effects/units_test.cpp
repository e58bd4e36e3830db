// Percentages in every source and effect. A new key is covered with no change here, unless it needs
// other keys before it shows.

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "effects/examples.h"
#include "json/parse.h"
#include "json/write.h"
#include "preset/tables.h"

namespace retrofx::test {
namespace {

using param::Kind;
using param::Unit;

constexpr Size kMeasured{160, 100};

/// One entry, written with a key in three ways.
struct Spellings {
    std::string path;
    json::Value percentage;
    json::Value number;
    json::Value other_number;

    template <typename Change>
    Spellings changed(const Change& change) const {
        return {path, change(percentage), change(number), change(other_number)};
    }
};

/// Values that differ along x and y, so that a swapped axis cannot pass.
Spellings spellings_of_value(const param::Spec& spec) {
    const Vec2 whole = spec.unit == Unit::Share ? Vec2{1, 1} : to_vec2(kMeasured);
    if (spec.unit == Unit::Box) {
        return {"", json::Array{"10%", "20%", "50%", "60%"}, json::Array{16, 20, 80, 60},
                json::Array{10, 20, 50, 60}};
    }
    if (spec.kind == Kind::Point) {
        return {"", json::Array{"5%", "20%"}, json::Array{whole.x / 20, whole.y / 5},
                json::Array{whole.x / 4, whole.y / 2}};
    }
    const double side = spec.unit == Unit::Columns ? whole.x : whole.y;
    // A panel's line width has to leave room for its widgets.
    if (spec.kind == Kind::Integer && spec.max < kMeasured.height) return {"", "2%", side / 50, 1};
    return {"", "10%", side / 10, side / 4};
}

/// The keys that an entry, a key or a "key(type)" needs before its lengths show. Text has an
/// outline font, since a bitmap font's percentage is matched in output pixels.
json::Value needed_by(const std::string& path, const json::Value& fallback) {
    static const json::Value kNeeds = json::parse(R"json({
        "crop": {"type": "crop"},
        "crt": {"type": "crt"},
        "glitch": {"type": "glitch", "at": 0, "wave": 5, "period": 4},
        "grade": {"type": "grade", "local_contrast": 2},
        "gradient": {"type": "gradient", "shape": "radial", "colors": ["red", "blue"]},
        "layer": {"type": "layer", "source": {"type": "shapes", "background": "navy", "shapes": [
            {"type": "circle", "position": [60, 50], "radius": 25}]}},
        "lcd": {"type": "lcd", "shadow": 1},
        "clips": {"source": {"type": "shapes", "shapes": [{"type": "circle", "radius": 60}]},
                  "duration": 1},
        "occluders": {"polygon": [[40, 10], [60, 10], [50, 40]]},
        "pixelate": {"type": "pixelate"},
        "subtitles": {"type": "subtitles", "path": "lines.srt", "font": "DejaVu Sans", "align": "left", "size": 20},
        "text": {"type": "text", "text": "A LONG ROAD", "font": "DejaVu Sans", "align": "left"},
        "transform": {"type": "transform"},
        "shapes(polygon)": {"points": [[0, 0], [60, 10], [30, 50]], "outline": 4, "color": "red"},
        "shapes(circle)": {"position": [50, 50], "color": "red"},
        "shapes(line)": {"points": [[0, 0], [60, 40]]},
        "shapes(sprite)": {"path": "frames/0.png"},
        "shapes(occluders)": {"occluders": [[[0, 0], [60, 10], [30, 50]]], "outline": 4,
                              "color": "red"},
        "widgets(image)": {"path": "frames/0.png"},
        "widgets(text)": {"text": "HELLO"}
    })json",
                                                  {"needs"});
    const json::Value* found = kNeeds.find(path);
    return found != nullptr ? *found : fallback;
}

std::vector<Spellings> spellings_in(const param::Table& table, const json::Value& object);

std::vector<Spellings> spellings_of(const param::Spec& spec, const std::string& key) {
    if (spec.unit != Unit::None) return {spellings_of_value(spec)};
    if (spec.kind == Kind::Object) {
        std::vector<Spellings> all = spellings_in(spec.members, needed_by(key, json::Object{}));
        // An occluder is a polygon or a wall, never both.
        for (Spellings& each : all) {
            if (each.path != ".wall") continue;
            each = each.changed([](const json::Value& both) {
                return json::Value(json::Object{{"wall", *both.find("wall")}});
            });
        }
        return all;
    }
    std::vector<Spellings> all;
    for (const param::Spec& member : spec.members) {
        if (spec.kind != Kind::Tagged) {
            std::ranges::move(spellings_of(member, key), std::back_inserter(all));
            continue;
        }
        const std::string type = '(' + member.name + ')';
        json::Value object = needed_by(key + type, json::Object{});
        object.set("type", member.name);
        for (Spellings& each : spellings_in(member.members, object)) {
            each.path = type + each.path;
            all.push_back(each);
        }
    }
    if (spec.kind != Kind::List) return all;

    // The other items make a convex outline with the first, or a rising pair of stops.
    const param::Spec& item = spec.members.front();
    const json::Array rest =
        item.kind == Kind::Point
            ? json::Array{json::Array{140, 10}, json::Array{150, 90}, json::Array{10, 80}}
        : item.kind == Kind::Number ? json::Array{0.9}
                                    : json::Array{};
    for (Spellings& each : all) {
        each = each.changed([&](const json::Value& first) {
            json::Array items = rest;
            items.insert(items.begin(), first);
            return json::Value(items);
        });
    }
    return all;
}

std::vector<Spellings> spellings_in(const param::Table& table, const json::Value& object) {
    std::vector<Spellings> all;
    for (const param::Spec& spec : table) {
        for (const Spellings& each : spellings_of(spec, spec.name)) {
            all.push_back(each.changed([&](const json::Value& value) {
                json::Value result = object;
                result.set(spec.name, value);
                if (spec.name == "anchor") result.set("scale", 0.5);
                return result;
            }));
            all.back().path = '.' + spec.name + each.path;
        }
    }
    return all;
}

constexpr const char* kDiscLayer = R"({"type": "layer", "source": {"type": "shapes", "shapes": [
    {"type": "circle", "position": [24, 8], "radius": 4, "outline": 1, "color": "red"}]}})";

}  // namespace

TEST_CASE_METHOD(ExampleFiles, "every percentage draws what the equivalent number does") {
    const Flags flags{.size = "480x", .sets = {"size=" + to_string(kMeasured)}};
    int count = 0;
    const auto check = [&](const effects::Entry& entry, const auto& as_preset) {
        const json::Value example = needed_by(entry.name, json::parse(entry.example, {entry.name}));
        for (const Spellings& each : spellings_in(entry.params, example)) {
            CAPTURE(entry.name + each.path);
            const auto drawn = [&](const json::Value& written) {
                return render(as_preset(json::to_line(written)), 20, flags);
            };
            const Pixels expected = drawn(each.number);
            CHECK(drawn(each.percentage) == expected);
            CHECK_FALSE(drawn(each.other_number) == expected);
            ++count;
        }
    };
    for (const effects::Entry* entry : preset::source_entries()) check(*entry, as_source);
    for (const effects::Entry* entry : preset::effect_entries()) check(*entry, on_card);
    CHECK(count > 80);
}

TEST_CASE("a layer's size and a plain polygon take percentages") {
    const Pixels input = confetti(kMeasured);
    const auto layer = [&](const std::string& size) {
        return render_effect(
            R"({"type": "layer", "source": {"type": "test_card"}, "size": )" + size + '}', input);
    };
    for (const char* size : {R"(["50%", "50%"])", R"("50%")", R"("50%x")", R"("x50%")",
                             R"("50%x50")", R"(["width / 2", 50])"}) {
        CAPTURE(size);
        CHECK(layer(size) == layer("[80, 50]"));
    }
    CHECK_THROWS_WITH(render_effect("", input, 0, {.size = "50%"}), has("only a layer's size"));

    const auto shaded = [&](const std::string& polygon) {
        return render_effect(R"({"type": "vision", "occluders": [)" + polygon + "]}", input);
    };
    CHECK(shaded(R"([["10%", "10%"], [40, "20%"], [20, 40]])") ==
          shaded("[[16, 10], [40, 20], [20, 40]]"));
}

TEST_CASE("a percentage refers to the grid at its place in the chain") {
    const Pixels input = confetti(kMeasured);
    const auto shifted = [&](const std::string& offset) {
        return render_effect(R"({"type": "pixelate", "size": 2}, {"type": "crop", "left": "50%"},
                                {"type": "rgb_shift", "red": )" +
                                 offset + '}',
                             input);
    };
    CHECK(shifted(R"(["10%", "10%"])") == shifted("[4, 5]"));
    CHECK(
        render_effect(R"({"type": "rgb_shift"})", input, 0, {.sets = {"rgb_shift.red=[5%, 2]"}}) ==
        render_effect(R"({"type": "rgb_shift", "red": [8, 2]})", input));
    CHECK(shifted(R"(["width / 10", "height / 10"])") == shifted("[4, 5]"));
}

TEST_CASE("a caption in percentages is the same on small and large footage") {
    const std::string caption = R"({"type": "layer", "position": ["50%", "80%"], "source":
        {"type": "text", "text": "HELLO", "size": "12%"}})";
    const Flags flags{.size = "400x200"};
    const Pixels expected = render_effect(caption, Pixels({400, 200}, grey(0.2)), 0, flags);
    CHECK_FALSE(expected == render_effect("", Pixels({400, 200}, grey(0.2)), 0, flags));
    for (const Size size : {Size{100, 50}, Size{1000, 500}}) {
        CAPTURE(size);
        CHECK_THAT(render_effect(caption, Pixels(size, grey(0.2)), 0, flags),
                   MatchesImage(expected, {.worst = kStep}));
    }
}

TEST_CASE("a layer's world is its parent's, however the size is given") {
    const Scratch scratch;
    Pixels({32, 16}, grey(0.4)).save_png("small.png");
    Pixels({96, 48}, grey(0.4)).save_png("large.png");
    confetti({20, 10}).save_png("art.png");
    const std::string nested = R"({"type": "layer", "source": {"type": "color", "color": "#0000"},
                                   "effects": [)" +
                               std::string(kDiscLayer) + "]}";
    for (const std::string& layer : std::vector<std::string>{
             kDiscLayer, nested,
             R"({"type": "layer", "source": {"path": "art.png", "fit": "world"}})",
             R"({"type": "layer", "source": {"type": "color", "color": "red"}, "effects": [
                 {"type": "vision", "viewer": [4, 8], "occluders": [[[10, 4], [14, 4], [12, 9]]]}]})",
             R"({"type": "layer", "source": {"type": "color", "color": "red"}, "mask":
                 {"type": "shapes", "shapes": [{"type": "circle", "position": [24, 8]}]}})"}) {
        CAPTURE(layer);
        const std::string preset = chain(R"("small.png")", layer);
        const MatchesImage same(render(preset, 0, {.size = "96x"}), {.worst = kStep});
        CHECK_THAT(render(preset, 0, {.sets = {"size=96x"}}), same);
        CHECK_THAT(render(chain(R"({"path": "large.png", "grid": [32, 16]})", layer)), same);
    }
    CHECK(render(chain(R"("small.png")", kDiscLayer), 0, {.sets = {"size=96x"}}).at(72, 24) ==
          Rgba{1, 0, 0, 1});
}

}  // namespace retrofx::test
