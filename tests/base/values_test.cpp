#include "base/color.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/time.h"
#include "support/catch.h"

namespace retrofx::test {

TEST_CASE("colours are read from hex digits and CSS names, in any letter case") {
    CHECK(parse_color("#f30") == Vec4{1, 0.2, 0, 1});
    CHECK(parse_color("#f306") == Vec4{1, 0.2, 0, 0.4});
    CHECK(parse_color("#0033Ff") == Vec4{0, 0.2, 1, 1});
    CHECK(parse_color("#ff003380") == Vec4{1, 0, 0.2, 128.0 / 255});
    CHECK(parse_color(" RebeccaPurple ") == Vec4{0.4, 0.2, 0.6, 1});
    CHECK(parse_color("transparent") == Vec4{0, 0, 0, 0});
    CHECK(css_color_names().size() == 149);
    for (const std::string& name : css_color_names()) CHECK(parse_color(name).has_value());
}

TEST_CASE("what is nearly a colour is not one") {
    for (const char* text : {"", "#", "#12", "#12345", "#1234567", "#123456789", "#12g", "#-12",
                             "#0x1", "# 123", "ff0000", "redd"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_color(text).has_value());
    }
}

TEST_CASE("the sRGB curve meets known values, and its inverse undoes it") {
    CHECK(to_linear(0.5) == Approx(0.214041));
    CHECK(to_linear(1.0 / 255) == Approx(0.000303527));
    CHECK(to_encoded(0.18) == Approx(0.461356));
    for (int level = 0; level <= 255; ++level) {
        CHECK(to_encoded(to_linear(level / 255.0)) * 255 == Approx(level));
    }
}

TEST_CASE("a decimal rate is the fraction that people mean") {
    CHECK(to_string(rate_from_decimal(29.97)) == "30000/1001");
    CHECK(to_string(rate_from_decimal(23.976)) == "24000/1001");
    CHECK(to_string(rate_from_decimal(23.98)) == "24000/1001");
    CHECK(to_string(rate_from_decimal(59.94)) == "60000/1001");
    CHECK(to_string(rate_from_decimal(30)) == "30");
    CHECK(to_string(rate_from_decimal(12.5)) == "25/2");
}

TEST_CASE("a frame's time leads back to that frame, however late") {
    const Rational fps = GENERATE(Rational{30, 1}, Rational{30000, 1001}, Rational{1000, 1});
    for (FrameIndex frame = 0; frame < 10'000'000; frame += 1 + frame / 3) {
        const double start = seconds_at(frame, fps);
        const double middle = start + 0.5 / fps.value();
        CHECK(frame_showing(start, fps) == frame);
        CHECK(frame_showing(middle, fps) == frame);
        CHECK(first_frame_from(start, fps) == frame);
        CHECK(first_frame_from(middle, fps) == frame + 1);
    }
    CHECK(seconds_at(30000, {30000, 1001}) == 1001);
    CHECK(first_frame_from(0.1 + 0.2, {10, 1}) == 3);
    CHECK(frame_showing(0.7 + 0.1, {10, 1}) == 8);
}

TEST_CASE("frame ranges overlap and join, and an empty one adds nothing") {
    CHECK(overlap({0, 5}, {3, 9}) == FrameRange{3, 5});
    CHECK(overlap({0, 3}, {5, 9}).count() == 0);
    CHECK(hull({0, 3}, {5, 9}) == FrameRange{0, 9});
    CHECK(hull({}, {5, 9}) == FrameRange{5, 9});
    CHECK_FALSE(FrameRange{0, 3}.contains(3));
}

TEST_CASE("a near miss gets the closest name, and a far one the choices") {
    const std::vector<std::string> known{"radius", "radial", "mix", "x"};
    CHECK(suggest("raduis", known) == R"(; did you mean "radius"?)");
    CHECK(suggest("radia", known) == R"(; did you mean "radial"?)");
    CHECK(suggest("MIX", known) == R"(; did you mean "mix"?)");
    CHECK(suggest("y", known) == R"(; expected "radius", "radial", "mix" or "x")");
    CHECK(suggest("qqqqqqqq", css_color_names()).empty());
    CHECK(suggest("mix", {}).empty());
}

TEST_CASE("only a word that is alike is suggested") {
    using Pair = std::pair<const char*, const char*>;
    for (const auto& [typed, name] : {Pair{"bloom", "loop"},
                                      {"glow", "loop"},
                                      {"speed", "seed_"},
                                      {"shadow", "shader"},
                                      {"length", "strength"},
                                      {"fit", "fps"},
                                      {"x1", "y1"},
                                      {"noise", "none"}}) {
        CHECK_THAT(suggest(typed, {name}), !has("did you mean"));
    }
    for (const auto& [typed, name] : {Pair{"blom", "bloom"},
                                      {"colour", "color"},
                                      {"vignet", "vignette"},
                                      {"fsp", "fps"},
                                      {"scan", "scanlines"},
                                      {"curviture", "curvature"},
                                      {"Max-Size", "max_size"}}) {
        CHECK_THAT(suggest(typed, {name}), has("did you mean"));
    }
    CHECK_THAT(suggest("scan", {"scanlines", "span"}), has("span"));
}

TEST_CASE("a quotation shows control characters, and is cut between characters") {
    CHECK(quote("a\n\x1b") == R"("a\x0a\x1b")");
    const std::string start(199, 'a');
    CHECK(quote(start + "日本語") == '"' + start + "日...\"");
}

TEST_CASE("a number is all of its text, and finite") {
    CHECK(parse_number(" -1.5e2 ") == -150.0);
    for (const char* text : {"", "1,5", "2m", "1 2", "inf", "nan", "1e999"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_number(text).has_value());
    }
}

}  // namespace retrofx::test
