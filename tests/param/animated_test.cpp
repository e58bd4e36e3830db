#include <cmath>
#include <map>
#include <numbers>

#include "param/easing.h"
#include "param/fixture.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

using param::Animated;
using param::Depends;
using std::numbers::pi;

const param::Spec kAmount = param::number("amount", {0, -1e6, 1e6}, "");
const param::Spec kTint = param::color("tint", "white", "");
const param::Spec kCentre = param::point("centre", Vec2{}, "");
const param::Spec kTitle = param::text("title", "", "");

Animated amount(const std::string& text, const std::string& vars = "{}") {
    return read_as(kAmount, text, vars).animated();
}

Animated formula(const std::string& text, const std::string& vars = "{}") {
    return amount('"' + text + '"', vars);
}

double at(const Animated& animated, double seconds, Seed seed = 0) {
    return animated.at({.seconds = seconds, .frame = seconds * 30, .duration = 8, .seed = seed})[0];
}

/// Penner's bounce, in its usual form.
double bounce(double x) {
    const auto arc = [x](double peak) { return 7.5625 * std::pow(x - peak / 2.75, 2); };
    if (x < 1 / 2.75) return arc(0);
    if (x < 2 / 2.75) return arc(1.5) + 0.75;
    return x < 2.5 / 2.75 ? arc(2.25) + 0.9375 : arc(2.625) + 0.984375;
}

}  // namespace

TEST_CASE("keys are joined by lines, and hold before the first and after the last") {
    const Animated keys = amount(R"({"keys": [[1, 10], [3, 20], [4, -4]]})");
    CHECK(at(keys, 0) == 10);
    CHECK(at(keys, 1.5) == 12.5);
    CHECK(at(keys, 3) == 20);
    CHECK(at(keys, 3.25) == 14);
    CHECK(at(keys, 99) == -4);
}

TEST_CASE("every easing shapes the way into its key by its formula") {
    const std::map<std::string, double (*)(double)> formulas{
        {"linear", [](double x) { return x; }},
        {"step", [](double x) { return std::floor(x); }},
        {"ease-in", [](double x) { return std::pow(x, 3); }},
        {"ease-out", [](double x) { return x * (3 - 3 * x + x * x); }},
        {"ease-in-out",
         [](double x) { return (x < 0.5 ? std::pow(2 * x, 3) : 2 + std::pow(2 * x - 2, 3)) / 2; }},
        {"sine", [](double x) { return std::pow(std::sin(pi * x / 2), 2); }},
        {"back", [](double x) { return x * (4.7 - 6.4 * x + 2.7 * x * x); }},
        {"elastic", [](double x) { return 1 - std::pow(1 - x, 4) * std::cos(6 * pi * x); }},
        {"bounce", bounce},
    };
    REQUIRE(param::easing_names().size() == formulas.size());
    for (const auto& each : formulas) {
        const Animated keys =
            amount(R"({"keys": [[1, 10], [3, 30, ")" + each.first + R"("], [5, 0]]})");
        for (int step = 0; step <= 40; ++step) {
            const double x = step / 40.0;
            CAPTURE(each.first, x);
            CHECK(at(keys, 1 + 2 * x) == Approx(10 + 20 * each.second(x)));
        }
        CHECK(param::find_easing(each.first)(1 - 1e-9) == Approx(each.second(1 - 1e-9)));
        CHECK(at(keys, 4) == 15);
    }
}

TEST_CASE("two keys at one time jump on that frame, despite rounding") {
    const Animated keys = amount(R"({"keys": [[0, 0], ["0.1 * 3", 1], ["0.1 * 3", 5]]})");
    CHECK(at(keys, 8.0 / 30) == Approx(8.0 / 9));
    CHECK(at(keys, 9.0 / 30) == 5);
}

TEST_CASE("a key's time follows the clip's duration, and its value may move") {
    const Animated keys = amount(R"({"keys": [[0, 0], ["duration / 2", "10 * t"]]})");
    CHECK(keys.at({.seconds = 1, .duration = 8})[0] == 2.5);
    CHECK(keys.at({.seconds = 1, .duration = 4})[0] == 5);
}

TEST_CASE("points and colours move as a whole or part by part") {
    const param::Moment now{.seconds = 1};
    CHECK(read_as(kCentre, R"({"keys": [[0, [0, 8]], [4, [4, 0]]]})").animated().at(now) ==
          Vec4{1, 6});
    CHECK(read_as(kCentre, R"(["3 * t", {"keys": [[0, 0], [2, 8]]}])").animated().at(now) ==
          Vec4{3, 4});
    CHECK(read_as(kTint, R"({"keys": [[0, "red"], [4, "#00f"]]})").animated().at(now) ==
          Vec4{0.75, 0, 0.25, 1});
    CHECK(read_as(kTint, R"([0, "t / 2", "t * 9"])").animated().at(now) == Vec4{0, 0.5, 1, 1});
}

TEST_CASE("malformed keys are refused where they are wrong") {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"({"keys": [[2, 0], [1, 1]]})", "1:19: keys must be in order"},
        {R"({"keys": [[0, 0], [1, 1, "ease_out"]]})", R"(did you mean "ease-out"?)"},
        {R"({"keys": [[0, 0], ["t", 1]]})", "1:20: a key's time is constant"},
        {R"({"keys": [[0, 0], [1, 2e6]]})", "1:23: amount must be from"},
        {R"({"keys": [0, 1]})", "1:11: a key must be [seconds, value]"},
        {R"({"keys": []})", R"(1:10: "keys" must be a list)"},
        {R"({"keys": [[0, 0]], "loop": true})", R"(but has "loop")"},
        {"{}", "1:1: amount must be a number"},
    };
    for (const auto& [text, message] : mistakes) CHECK_THAT(error_in(kAmount, text), has(message));
}

TEST_CASE("expressions follow the rules of arithmetic") {
    const std::pair<std::string, double> cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 2 - 1", 5},
        {"8 / 4 / 2", 1},
        {"7 / 2", 3.5},
        {"2^3^2", 512},
        {"-t^2", -4},
        {"2^-1", 0.5},
        {"3 * -t", -6},
        {"1e-1 * t + .5", 0.7},
        {"1 + 7 % 4", 4},
        {"2 * 7 % 4", 2},
        {"7 % 4 * 2", 6},
        {"-1 % 3", 2},
        {"5%t", 1},
        {"t < 1 ? 5 : t <= 2 ? 6 : 7", 6},
        {"t == 2", 1},
        {"t != 2", 0},
        {"1 < t && t < 3", 1},
        {"1 || 0 && 0", 1},
        {"0.5 && 1", 1},
        {"(t > 1) > (t >= 3)", 1},
        {"frame", 60},
        {"duration", 8},
        {"progress", 0.25},
        {"pi", 3.141592653589793},
        {"sin(pi / 6)", 0.5},
        {"cos(pi)", -1},
        {"tan(pi / 4)", 1},
        {"asin(1)", pi / 2},
        {"acos(-1)", pi},
        {"atan(1)", pi / 4},
        {"atan2(1, 0)", pi / 2},
        {"hypot(3, 4)", 5},
        {"sqrt(9)", 3},
        {"pow(2, 5)", 32},
        {"exp(1)", std::numbers::e},
        {"log(exp(3))", 3},
        {"abs(-t)", 2},
        {"floor(-1.5)", -2},
        {"ceil(1.2)", 2},
        {"round(2.5)", 3},
        {"fract(-0.25)", 0.75},
        {"sign(-3)", -1},
        {"sign(0)", 0},
        {"sign(t)", 1},
        {"min(t, 1)", 1},
        {"max(t, 1)", 2},
        {"mod(-1, 4)", 3},
        {"step(2, t)", 1},
        {"step(3, t)", 0},
        {"clamp(5, 0, t)", 2},
        {"mix(10, 20, 0.25)", 12.5},
        {"smoothstep(1, 5, t)", 0.15625},
    };
    for (const auto& each : cases) {
        CAPTURE(each.first);
        CHECK(at(formula(each.first), 2) == Approx(each.second).epsilon(1e-14));
    }
}

TEST_CASE("a mistaken expression is an error, never some other number") {
    const std::pair<std::string, std::string> mistakes[] = {
        {"1,5", "write 1.5"},
        {"2 * (1,5)", "write 1.5"},
        {"t=9", "\"==\""},
        {"t === 9", "\"==\""},
        {"1 < t <= 2", "do not chain"},
        {"1 2", "Unexpected"},
        {"2t", "Unexpected"},
        {"2 ** 3", "Unexpected"},
        {"t < 1 ? 2", "else"},
        {"1\\u0000 + 2", "NUL"},
        {"", "missing"},
        {"1 +", "missing"},
        {"(1 + t", "never closed"},
        {"min(1)", "more arguments"},
        {"sin(1, 2)", "too many"},
        {"sin (t)", "no space"},
        {"rnd()", "no function"},
        {"_pi", "no var"},
        {"flor(t)", "did you mean \"floor\""},
        {"progres", "did you mean \"progress\""},
        {"1 / 0", "not a finite"},
        {"sqrt(-1)", "not a finite"},
        {"1 % 0", "not a finite"},
        {"nan", "no var"},
    };
    for (const auto& [text, cause] : mistakes) {
        CHECK_THAT(error_in(kAmount, " \"" + text + '"'), has("p.json:1:2: ") && has(cause));
    }
}

TEST_CASE("a result that stops being finite names the moment") {
    const Animated pole = formula("1 / (t - 1.5)");
    CHECK(at(pole, 2) == 2);
    CHECK_THROWS_WITH(at(pole, 1.5), has("p.json:1:1: ") && has("t = 1.5"));
}

TEST_CASE("a value depends on no more than it reads") {
    CHECK(formula("2 * pi * heat", R"({"heat": "1 + 1"})").depends() == Depends::OnNothing);
    CHECK(amount(R"({"keys": [[1, 5]]})").depends() == Depends::OnNothing);
    CHECK(formula("duration / 2").depends() == Depends::OnClip);
    CHECK(formula("noise(3)").depends() == Depends::OnClip);
    CHECK(formula("heat", R"({"heat": "frame"})").depends() == Depends::OnTime);
}

TEST_CASE("noise is smooth, spans -1 to 1, and depends only on its argument and the seed") {
    const Animated noise = formula("noise(t)");
    double min = 0;
    double max = 0;
    double steepest = 0;
    for (int step = -2000; step < 2000; ++step) {
        const double value = at(noise, step / 20.0, 7);
        min = std::min(min, value);
        max = std::max(max, value);
        steepest = std::max(steepest, std::abs(at(noise, (step + 1) / 20.0, 7) - value) * 20);
    }
    CHECK(min == Approx(-0.95).margin(0.05));
    CHECK(max == Approx(0.95).margin(0.05));
    CHECK(steepest <= 3);  // A smoothstep's slope of 1.5, over a span of 2.
    CHECK(at(noise, 2.5, 7) == at(formula("noise(2.5)"), 0, 7));
    CHECK(at(noise, 2.5, 7) != at(noise, 2.5, 8));
}

TEST_CASE("vars shadow built-in names, and leave functions callable") {
    CHECK(at(formula("t + pi", R"({"t": 10, "pi": 3})"), 2) == 13);
    CHECK(at(formula("mix(0, 8, mix)", R"({"mix": 0.25})"), 0) == 2);
}

TEST_CASE("a var may hold any animated value") {
    const std::string vars = R"({"heat": {"keys": [[0, 0], [4, 1]]}, "twice": "2 * heat",
                                 "spot": ["t", 5], "glow": ["heat", 0, 0]})";
    const Animated sum = formula("twice + spot.x * spot.y", vars);
    CHECK(at(sum, 1) == 5.5);
    CHECK(at(sum, 2) == 11);
    CHECK(at(formula("${heat}", vars), 1) == 0.25);
    CHECK(at(amount(R"({"keys": [[0, 0], [2, "${heat}"]]})", vars), 1) == 0.125);
    CHECK(read_as(kCentre, R"("spot")", vars).animated().at({.seconds = 2}) == Vec4{2, 5});
    CHECK(read_as(kTint, R"("glow")", vars).animated().at({.seconds = 2}) == Vec4{0.5, 0, 0, 1});
}

TEST_CASE("in a colour, a CSS name beats a var") {
    const std::string vars = R"({"red": "#00f"})";
    CHECK(read_as(kTint, R"("red")", vars).constant() == Vec4{1, 0, 0, 1});
    CHECK(read_as(kTint, R"("${red}")", vars).constant() == Vec4{0, 0, 1, 1});
}

TEST_CASE("vars are put into text once, and $${ writes ${") {
    const std::string vars = R"({"n": 7, "name": "SECTOR ${n}", "raw": "$${n}", "list": []})";
    CHECK(read_as(kTitle, R"("${name}: $5 {a} $${n} ${raw}")", vars).text() ==
          "SECTOR 7: $5 {a} ${n} ${n}");
    CHECK(read_as(kTitle, R"("${raw}")", vars).text() == "${n}");
    CHECK(read_as(kTitle, R"("${n}${n}")", vars).text() == "77");
    CHECK_THAT(error_in(kTitle, R"("a ${nmae}")", vars), has(R"(did you mean "name"?)"));
    CHECK_THAT(error_in(kTitle, R"("a ${n")", vars), has("no closing"));
    CHECK_THAT(error_in(kTitle, R"("a ${list}")", vars), has("vars.json:1:") && has("a list"));
}

TEST_CASE("a var defined through itself is refused") {
    const char* const vars =
        GENERATE(R"({"a": "a + 1"})", R"({"a": "b", "b": "2 * a"})",
                 R"({"a": "${b}", "b": "${a}"})", R"({"a": "1${a}"})",
                 R"({"a": {"keys": [[0, 0], [1, "${a}"]]}})", R"({"a": {"keys": [["${a}", 0]]}})");
    CHECK_THAT(error_in(kAmount, R"("${a}")", vars),
               has("vars.json:1:") && has("in terms of itself"));
}

TEST_CASE("vars that double at each step cost no more than their count, or are refused") {
    CHECK(at(formula("v60", var_chain(R"("t")", R"("(@ + @) / 2")", 60)), 3) == 3);
    const std::string keys = R"({"keys": [[0, "${@}"], [8, "${@}"]]})";
    CHECK(at(formula("v60", var_chain(R"("t")", keys, 60)), 3) == 3);
    CHECK_THAT(error_in(kTitle, R"("${v60}")", var_chain(R"("x")", R"("${@}${@}")", 60)),
               has("limit of 1 MiB"));
    CHECK_THAT(error_in(kAmount, R"("v99")", var_chain("1", R"("@")", 99)), has("64 deep"));
}

TEST_CASE("a var given by an includer reads the includer's vars, and unused ones are named") {
    param::Scope outer;
    define_vars(outer, R"({"heat": 3, "spare": 1})");
    param::Scope inner;
    inner.define("heat", parsed(R"("2 * heat")"), outer);
    CHECK(param::Reader().read(kAmount, "amount", parsed(R"("heat + 1")"), inner).number() == 7);
    CHECK(outer.unused().size() == 1);
    CHECK(outer.unused().at("spare").prefix("") == "vars.json:1:22: ");
}

}  // namespace retrofx::test
