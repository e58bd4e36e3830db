#include "param/fixture.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

constexpr Size kPicture{400, 200};

param::Spec any_length(param::Unit unit = param::Unit::Grid) {
    return param::number("length", {0, -1000, 1000}, "").in_pixels(unit);
}

Vec4 measured(const param::Spec& spec, const std::string& text, const std::string& vars = "{}",
              double seconds = 0) {
    const param::Setting setting = read_as(spec, text, vars);
    return setting.measured_in(kPicture, {40, 20}).animated().at({.seconds = seconds});
}

double length_of(const std::string& formula, const std::string& vars = "{}") {
    return measured(any_length(), '"' + formula + '"', vars)[0];
}

}  // namespace

TEST_CASE("a percentage is of the height, and of each side for a point") {
    CHECK(length_of("6%") == 12);
    CHECK(length_of(" -2.5 % ") == -5);
    CHECK(measured(any_length(param::Unit::Columns), R"("6%")")[0] == 24);
    CHECK(measured(any_length(param::Unit::World), R"("50%")")[0] == 10);
    CHECK(measured(any_length(param::Unit::Share), R"("50%")")[0] == 0.5);
    CHECK(measured(param::point("at", {}, "").in_pixels(), R"(["25%", "75%"])") == Vec4{100, 150});
}

TEST_CASE("a percentage works in a formula, in keyframes and in a var") {
    CHECK(length_of("100% - 20") == 180);
    CHECK(length_of("50%+2*(1%)") == 104);
    CHECK(length_of("max(5%, 3) / 2") == 5);
    CHECK(measured(any_length(), R"({"keys": [[0, "10%"], [2, 40]]})", "{}", 1)[0] == 30);

    const std::string vars = R"({"gap": "10%", "n": 5, "at": ["gap", "gap"]})";
    CHECK(length_of("gap * 2", vars) == 40);
    CHECK(length_of("${gap} * 2", vars) == 40);
    CHECK(length_of("${n}%", vars) == 10);
    CHECK(length_of("at.x + at.y", vars) == 60);
}

TEST_CASE("a percent sign between two operands is the modulo") {
    for (const char* formula : {"7%4", "7 % 4", "7% 4", "7%(2 + 2)", "7%four", "-(1%-4)"}) {
        CAPTURE(formula);
        CHECK(read_as(param::number("n", {0, 0, 9}, ""), '"' + std::string(formula) + '"',
                      R"({"four": 4})")
                  .number() == 3);
    }
}

TEST_CASE("a key that is no length refuses a percentage, but reads width and height") {
    const param::Spec strength = param::number("strength", {0, 0, 4}, "");
    for (const char* text : {R"("50%")", R"("half")", R"({"keys": [[0, 0], [1, "50%"]]})"}) {
        CHECK_THAT(error_in(strength, text, R"({"half": "50%"})"),
                   has("strength is not a length or a position"));
    }
    CHECK_THAT(error_in(any_length(), R"({"keys": [["50%", 1]]})"), has("takes no percentage"));
    CHECK(measured(strength, R"("width / height")")[0] == 2);
    CHECK(measured(strength, R"("width / height")", R"({"width": 600})")[0] == 3);
    CHECK_THROWS_WITH(read_as(strength, R"("width")").number(), has("known only in a source"));
}

TEST_CASE("a range applies to the pixels that a percentage comes to") {
    const param::Spec cell = param::integer("cell", {2, 2, 100}, "").in_pixels().constant();
    CHECK(measured(cell, R"("3.3%")")[0] == 7);
    CHECK(measured(cell, R"("0.1%")")[0] == 2);
    CHECK_THROWS_WITH(measured(cell, R"("60%")"),
                      has(R"(from 2 to 100, but "60%" comes to 120 in a picture of 400x200)"));
    CHECK_THROWS_WITH(measured(cell, R"("-5%")"), has("comes to -10"));
    CHECK(measured(any_length(), R"("t * 600%")", "{}", 1)[0] == 1000);
}

}  // namespace retrofx::test
