#include "json/write.h"
#include "param/fixture.h"
#include "param/read_size.h"
#include "param/schema.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

using namespace param;

Spec glow() {
    return object(
        "glow",
        {
            number("amount", {0.5, 0, 1}, "How much."),
            integer("taps", {4, 1, 9}, ""),
            integer("levels", {3, 1, 8}, "").constant(),
            seconds("from", std::nullopt, ""),
            point("centre", Vec2{1, 2}, ""),
            color("tint", "red", ""),
            flag("enabled", true, ""),
            choice("blend", {"add", "screen"}, ""),
            path("mask", ""),
            size("grid", ""),
            object("edge", {number("width", {2, 0, 9}, "")}, ""),
            list("stops", color("", nullptr, ""), "").at_least(2),
            map("gains", number("", {}, ""), ""),
            tagged("shape", {object("disc", {number("radius", {{}, 0, 9}, "").required()}, "")},
                   ""),
        },
        "");
}

/// Reads effects as lists of further effects, as a preset's layers are.
class NestingReader : public Reader {
    Setting read_chain_part(const Spec& spec, const json::Value& value, Scope& scope) override {
        for (const json::Value& item : value.items()) read(spec, spec.name, item, scope);
        return {};
    }
};

void collect_references(const json::Value& value, std::vector<std::string>& found) {
    if (const json::Value* target = value.find("$ref")) found.push_back(target->text());
    if (value.is_array()) {
        for (const json::Value& item : value.items()) collect_references(item, found);
    } else if (value.is_object()) {
        for (const json::Member& member : value.members()) collect_references(member.value, found);
    }
}

std::string schema_text(const Spec& spec) {
    return json::to_line(schema_of(spec));
}

}  // namespace

TEST_CASE("what is left out has its default, or no value") {
    const Setting setting = read_as(glow(), "{}");
    CHECK(setting["amount"].number() == 0.5);
    CHECK_FALSE(setting["amount"].is_given);
    CHECK(setting["centre"].point() == Vec2{1, 2});
    CHECK(setting["tint"].constant() == Vec4{1, 0, 0, 1});
    CHECK(setting["enabled"].flag());
    CHECK(setting["blend"].text() == "add");
    CHECK(setting["edge"]["width"].number() == 2);
    CHECK(setting["stops"].items().empty());
    CHECK_FALSE(setting["from"].has_value());
    CHECK_FALSE(setting["shape"].has_value());
}

TEST_CASE("every kind is read, from JSON, from a var, or from a command line's text") {
    const Setting setting =
        read_as(glow(), R"({"amount": "0.25", "levels": "2 * n",
        "enabled": "false", "blend": "${mode}", "grid": ["${n}", 9], "stops": "${stops}",
        "gains": {"left": 1}, "shape": {"type": "disc", "radius": 4}})",
                R"({"n": 3, "mode": "screen", "stops": ["#000", [0, 1, 0, 0.5]]})");
    CHECK(setting["amount"].number() == 0.25);
    CHECK(setting["amount"].is_given);
    CHECK(setting["amount"].location.prefix("") == "p.json:1:12: ");
    CHECK(setting["levels"].integer() == 6);
    CHECK_FALSE(setting["enabled"].flag());
    CHECK(setting["blend"].text() == "screen");
    CHECK(setting["grid"].size() == Size{3, 9});
    CHECK(setting["stops"].items().at(1).constant() == Vec4{0, 1, 0, 0.5});
    CHECK(setting["gains"]["left"].number() == 1);
    CHECK(setting["shape"].type == "disc");
    CHECK(setting["shape"]["radius"].number() == 4);
}

TEST_CASE("a wrong setting is refused with its place and what to write") {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"({"ammount": 1})", R"(1:2: glow has no setting "ammount"; did you mean "amount"?)"},
        {R"({"edge": {"zzz": 1}})", R"(1:11: glow.edge has no setting "zzz"; expected "width")"},
        {R"({"type": "glow"})", R"(1:2: glow has no setting "type")"},
        {R"({"amount": 1.5})", "1:12: glow.amount must be from 0 to 1, not 1.5"},
        {R"({"amount": "1 - 2"})",
         R"(1:12: glow.amount must be from 0 to 1, but "1 - 2" comes to -1)"},
        {R"({"amount": true})", "1:12: glow.amount must be a number from 0 to 1, not true"},
        {R"({"amount": null})", "1:12: glow.amount must be a number from 0 to 1, not null"},
        {R"({"taps": 2.9})", "1:10: glow.taps must be a whole number from 1 to 9, not 2.9"},
        {R"({"taps": 4294967297})", "1:10: glow.taps must be a whole number from 1 to 9"},
        {R"({"centre": [1, 2, 3]})", "1:12: glow.centre must be a point [x, y], not a list of 3"},
        {R"({"tint": [255, 0, 0]})", "1:11: each part of glow.tint must be from 0 to 1, not 255"},
        {R"({"tint": ["t", 255, 0]})", "1:16: each part of glow.tint must be from 0 to 1"},
        {R"({"tint": "oragne"})", R"(1:10: "oragne" is not a colour; did you mean "orange"?)"},
        {R"({"tint": "ff8800"})", R"(1:10: "ff8800" is not a colour; write "#rrggbb")"},
        {R"({"enabled": 1})", "1:13: glow.enabled must be true or false, not 1"},
        {R"({"blend": "Screen"})",
         R"(1:11: glow.blend cannot be "Screen"; did you mean "screen"?)"},
        {R"({"mask": ""})", "1:10: glow.mask must be a path"},
        {R"({"mask": "art\new.png"})", R"(1:10: the path "art\new.png" has a backslash)"},
        {R"({"mask": "art\\a.png"})", R"(1:10: the path "art\a.png" has a backslash)"},
        {R"({"grid": "640x"})", R"(1:10: glow.grid must be [width, height] or "WxH")"},
        {R"({"stops": ["red"]})", "1:11: glow.stops must be a list of 2 or more"},
        {R"({"stops": ["red", 5]})", "1:19: glow.stops[1] must be a colour, not 5"},
        {R"({"shape": {}})", R"(1:11: this shape needs a "type")"},
        {R"({"shape": {"type": "disk"}})",
         R"(1:20: there is no shape "disk"; did you mean "disc"?)"},
        {R"({"shape": {"type": "disc"}})", R"(1:11: disc needs "radius")"},
    };
    for (const auto& [text, message] : mistakes) CHECK_THAT(error_in(glow(), text), has(message));

    Scope scope;
    CHECK_THROWS_WITH(Reader().read_object({}, "", parsed("[1]"), scope),
                      "p.json:1:1: a preset must be an object, not a list of 1");
}

TEST_CASE("a constant parameter refuses to move, however that is written") {
    const std::string value =
        GENERATE(R"("t")", R"({"keys": [[0, 1], [1, 2]]})", R"("pulse")", R"("duration")");
    CHECK_THAT(error_in(glow(), R"({"levels": )" + value + '}', R"({"pulse": "frame"})"),
               has("p.json:1:12: glow.levels is constant"));
}

TEST_CASE("a time may use the duration, but not move") {
    const Setting setting = read_as(glow(), R"({"from": "duration - 1"})");
    CHECK(setting["from"].animated().at({.duration = 4})[0] == 3);
    CHECK_THAT(error_in(glow(), R"({"from": "t"})"), has("cannot change over time"));
}

TEST_CASE("an animated value is clamped to its range, and rounded if it is an integer") {
    const Animated taps = read_as(glow(), R"({"taps": "t"})")["taps"].animated();
    CHECK(taps.at({.seconds = 0})[0] == 1);
    CHECK(taps.at({.seconds = 2.6})[0] == 3);
    CHECK(taps.at({.seconds = 50})[0] == 9);
}

TEST_CASE("a path is relative to the file that holds it") {
    const Spec mask = path("mask", "");
    CHECK(read_as(mask, R"("a.png")").path() == "looks/a.png");
    CHECK(read_as(mask, R"("/art/a.png")").path() == "/art/a.png");
    CHECK(read_as(mask, R"("${file}")", R"({"file": "a.png"})").path() == "shared/a.png");
}

TEST_CASE("a choice and a number can be alternatives, in either order") {
    Table alternatives{choice("", {"auto"}, ""), number("", {0, 0, 9}, "")};
    if (GENERATE(false, true)) std::swap(alternatives[0], alternatives[1]);
    const Spec gain = one_of("gain", alternatives, "");
    CHECK(read_as(gain, R"("auto")").text() == "auto");
    CHECK(read_as(gain, "5").number() == 5);
    CHECK(read_as(gain, R"("2 + 1")").kind == Kind::Number);
    CHECK_THAT(error_in(gain, "[]"), has("\"auto\"") && has("a number from 0 to 9"));
}

TEST_CASE("a custom value is left as JSON, with its vars put in") {
    const Setting at =
        read_as(custom("at", "", "{}", ""), R"([1, "${n}", "n${n}"])", R"({"n": 2})");
    CHECK(json::to_line(at.custom()) == R"([1, 2, "n2"])");
}

TEST_CASE("sizes are whole, may leave a side out, and have a limit") {
    CHECK(read_size(parsed("[640, 360]")) == Size{640, 360});
    CHECK(read_size("640 X 360") == Size{640, 360});
    CHECK(read_size("640x") == Size{640, 0});
    CHECK(read_size("x720") == Size{0, 720});
    CHECK(read_size("16384x4096") == Size{16384, 4096});
    for (const char* wrong : {"x", "640", "0x5", "-4x4", "1.5x2", "1x2x3", "axb"}) {
        CAPTURE(wrong);
        CHECK_FALSE(read_size(wrong).has_value());
    }
    for (const char* huge : {"16385x1", "8193x8192", "x99999999999"}) {
        CHECK_THROWS_WITH(read_size(huge), has("limit"));
    }
}

TEST_CASE("lists that hold themselves, or each other without end, are refused") {
    const auto read_effects = [](const std::string& vars) {
        Scope scope;
        define_vars(scope, vars);
        NestingReader().read(effects("effects", ""), "effects", parsed(R"("${v40}")"), scope);
    };
    CHECK_NOTHROW(read_effects(var_chain("[]", R"(["${@}"])", 40)));
    CHECK_THROWS_WITH(read_effects(R"({"v40": ["${v40}"]})"), has("does a var contain itself?"));
    CHECK_THROWS_WITH(read_effects(var_chain("[]", R"(["${@}", "${@}"])", 40)),
                      has("vars expand to more than"));
}

TEST_CASE("the schema gives a number's help, default and range, and keys only if it can move") {
    CHECK(schema_text(number("amount", {0.5, 0, 1}, "How much.")) ==
          R"({"description": "How much.", "default": 0.5, "anyOf": [)"
          R"({"type": "number", "minimum": 0, "maximum": 1}, {"type": "string"}, )"
          R"({"$ref": "#/definitions/keys"}]})");
    CHECK_THAT(schema_text(integer("levels", {3, 1, 8}, "").constant()),
               has(R"("type": "integer")") && !has("keys"));
}

TEST_CASE("the schema lists choices, required keys and types, and allows no other key") {
    CHECK_THAT(schema_text(choice("", {"off", "4"}, "")), has(R"("enum": ["off", "4", 4])"));
    CHECK_THAT(schema_text(*find(glow().members, "shape")),
               has(R"("if": {"properties": {"type": {"const": "disc"}}, "required": ["type"]})") &&
                   has(R"("additionalProperties": false, "required": ["radius"])"));
}

TEST_CASE("every reference in the schema is defined") {
    const json::Value definitions = schema_definitions();
    std::vector<std::string> references;
    collect_references(json::Array{schema_of(glow()), definitions}, references);
    REQUIRE_FALSE(references.empty());
    for (const std::string& reference : references) {
        CAPTURE(reference);
        CHECK(definitions.find(reference.substr(reference.rfind('/') + 1)) != nullptr);
    }
}

}  // namespace retrofx::test
