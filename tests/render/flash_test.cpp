#include <cmath>
#include <cstring>
#include <functional>
#include <numbers>

#include "base/color.h"
#include "base/hash.h"
#include "media/color/yuv.h"
#include "render/flash/flash_check.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

using render::Shade;
using Warnings = std::vector<std::string>;

/// WCAG's own screen, on which 0.1 degrees are 3.4 pixels.
constexpr Size kScreen{1024, 768};
constexpr Size kSmall{96, 72};
constexpr Shade kDark{0, 0, 0, 255};
constexpr Shade kLight{255, 255, 255, 255};

Shade of_luminance(double luminance) {
    const auto code = static_cast<std::uint8_t>(std::lround(255 * to_encoded(luminance)));
    return {code, code, code, 255};
}

ImagePtr picture(Size size, const std::function<Shade(int, int)>& shade_at) {
    const auto image = std::make_shared<Image>(size);
    for (int y = 0; y < size.height; ++y) {
        for (std::size_t x = 0; x < image->row_bytes(); x += 4) {
            std::memcpy(image->row(y) + x, shade_at(static_cast<int>(x / 4), y).data(), 4);
        }
    }
    return image;
}

ImagePtr plain(Shade shade) {
    return picture(kSmall, [=](int, int) { return shade; });
}

/// A clip's warnings, which must be the same from RGBA and from YUV.
Warnings check(const std::vector<ImagePtr>& frames, render::FlashRules rules = {{30, 1}},
               FrameIndex first = 0) {
    render::FlashCheck as_rgba(rules, frames[0]->size(), first);
    render::FlashCheck as_yuv(rules, frames[0]->size(), first);
    for (const ImagePtr& frame : frames) {
        as_rgba.add({.rgba = frame});
        as_yuv.add({.yuv420 = std::make_shared<Image>(media::to_yuv420(*frame))});
    }
    Warnings warnings = as_rgba.warnings();
    CHECK(as_yuv.warnings() == warnings);
    return warnings;
}

/// Each picture shows for `each` frames in turn.
std::vector<ImagePtr> in_turn(const ImagePtr& a, const ImagePtr& b, int each = 3, int count = 36) {
    std::vector<ImagePtr> frames(count);
    for (int i = 0; i < count; ++i) frames[i] = i / each % 2 == 0 ? a : b;
    return frames;
}

/// "general", "red", both, or neither.
std::string thresholds(const Warnings& warnings) {
    std::string names;
    for (const std::string name : {"general", "red"}) {
        for (const std::string& warning : warnings) {
            if (warning.find(name + " flash threshold") != std::string::npos) names += name;
        }
    }
    return names;
}

std::string between(Shade a, Shade b) {
    return thresholds(check(in_turn(plain(a), plain(b))));
}

}  // namespace

TEST_CASE("three flashes a second pass, and more do not, at any frame rate") {
    const int fps = GENERATE(12, 25, 30, 60);
    const auto flashing = [&](double per_second) {
        std::vector<ImagePtr> frames;
        for (int i = 0; i < 3 * fps; ++i) {
            const bool is_lit = std::fmod(per_second * i / fps + 1e-9, 1) >= 0.5;
            frames.push_back(plain(is_lit ? kLight : kDark));
        }
        return thresholds(check(frames, {{fps, 1}}));
    };
    CHECK(flashing(3).empty());
    CHECK(flashing(3.5) == "general");
}

TEST_CASE("a flash changes a tenth of full luminance, from below 0.8") {
    CHECK(between(of_luminance(0.2), of_luminance(0.29)).empty());
    CHECK(between(of_luminance(0.2), of_luminance(0.31)) == "general");
    CHECK(between(of_luminance(0.82), kLight).empty());
    CHECK(between(of_luminance(0.78), kLight) == "general");
    CHECK(between(kDark, {0, 0, 255, 255}).empty());  // Blue has 0.07.
    CHECK(between(kDark, {255, 255, 255, 60}).empty());
}

TEST_CASE("a gradual flash counts from its valley to its peak") {
    const auto waving = [](double height) {
        std::vector<ImagePtr> frames;
        for (int i = 0; i < 90; ++i) {
            const double wave = std::sin(2 * std::numbers::pi * i / 12);
            frames.push_back(plain(of_luminance(0.3 + height / 2 * wave)));
        }
        return thresholds(check(frames, {{60, 1}}));
    };
    CHECK(waving(0.08).empty());
    CHECK(waving(0.12) == "general");
}

TEST_CASE("a red flash is saturated, and changes chromaticity by more than 0.2") {
    constexpr Shade kRed{255, 0, 0, 255};
    CHECK(between(kRed, of_luminance(0.21)) == "red");  // As bright as red, and 0.26 from it.
    CHECK(between(kRed, kDark) == "generalred");
    CHECK(between({120, 0, 0, 255}, kDark) == "red");
    CHECK(between({8, 0, 0, 255}, kDark).empty());
    CHECK(between(kRed, {200, 90, 0, 255}).empty());  // 0.10 apart.
    // Red is 0.83 and 0.76 of these two's light, and both are far from blue.
    CHECK(between({160, 52, 52, 255}, {0, 0, 255, 255}) == "red");
    CHECK(between({160, 67, 67, 255}, {0, 0, 255, 255}).empty());
}

TEST_CASE("flashes count once they cover a quarter of a field of 341 by 256 pixels") {
    const ImagePtr dark = picture(kScreen, [](int, int) { return kDark; });
    const auto lighting = [&](const std::function<bool(int, int)>& is_lit) {
        const auto shade_at = [&](int x, int y) { return is_lit(x, y) ? kLight : kDark; };
        return thresholds(check(in_turn(dark, picture(kScreen, shade_at), 1, 9)));
    };
    const auto square = [&](double share, Offset corner) {
        const double side = std::sqrt(share * 341 * 256);
        return lighting([=](int x, int y) {
            return x >= corner.x && x < corner.x + side && y >= corner.y && y < corner.y + side;
        });
    };
    for (const Offset corner : {Offset{0, 0}, Offset{270, 190}, Offset{850, 600}}) {
        CHECK(square(0.21, corner).empty());
        CHECK(square(0.29, corner) == "general");
    }
    // Sixteen per cent of the whole screen, but of no field much more.
    CHECK(lighting([](int x, int y) { return x % 171 < 68 && y % 128 < 51; }).empty());
}

TEST_CASE("fine balanced patterns do not count, and coarse ones do") {
    const auto chequers = [](int side) {
        const auto board = [&](int parity) {
            return picture(kScreen, [=](int x, int y) {
                return (x / side + y / side) % 2 == parity ? kLight : kDark;
            });
        };
        return thresholds(check(in_turn(board(0), board(1), 1, 12)));
    };
    for (const int side : {1, 2, 3}) CHECK(chequers(side).empty());
    for (const int side : {6, 8, 64}) CHECK(chequers(side) == "general");

    const auto snow = [](double flash) {
        std::vector<ImagePtr> frames(32);
        for (int i = 0; i < 32; ++i) {
            frames[i] = picture({640, 480}, [=](int x, int y) {
                const auto code = static_cast<std::uint8_t>(
                    255 * std::lerp(unit_hash(i, y * 640 + x), i / 2 % 2, flash));
                return Shade{code, code, code, 255};
            });
        }
        return thresholds(check(frames));
    };
    CHECK(snow(0).empty());
    CHECK(snow(0.4) == "general");
}

TEST_CASE("a flash seen through fine lines counts by the area that they light") {
    const auto lines_apart = [](int rows) {
        const auto lit = [=](int, int y) { return y % rows == 0 ? kLight : kDark; };
        const ImagePtr dark = picture(kScreen, [](int, int) { return kDark; });
        return thresholds(check(in_turn(dark, picture(kScreen, lit), 1, 9)));
    };
    CHECK(lines_apart(3) == "general");
    CHECK(lines_apart(6).empty());
}

TEST_CASE("fine snow of only black and white is balanced") {
    const Size size = GENERATE(Size{640, 480}, Size{640, 360});
    std::vector<ImagePtr> snow(32);
    for (int i = 0; i < 32; ++i) {
        snow[i] = picture(
            size, [=](int x, int y) { return unit_hash(i, y * 640 + x) < 0.5 ? kLight : kDark; });
    }
    CHECK(check(snow).empty());
}

TEST_CASE("the warning gives the times, and says that it is a guide") {
    const ImagePtr dark = plain(kDark);
    std::vector<ImagePtr> frames(300, dark);
    for (const int start : {30, 210}) {
        for (int i = 0; i < 30; i += 6) std::fill_n(frames.begin() + start + i, 3, plain(kLight));
    }
    const Warnings warnings = check(frames);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], has("from 1.00 to 1.93 s, from 7.00 to 7.93 s,"));
    CHECK_THAT(warnings[0], has("a guide, not a certificate"));
    CHECK_THAT(check(frames, {{30, 1}}, 60).at(0), has("from 3.00 to 3.93 s"));
}

TEST_CASE("a clip that repeats can flash across its end") {
    std::vector<ImagePtr> frames(90, plain(kDark));
    for (const int lit : {3, 9, 78, 84}) frames[lit] = plain(kLight);
    CHECK(check(frames).empty());
    CHECK_THAT(check(frames, {{30, 1}, true}).at(0),
               has("from 0.00 to 0.37 s, from 2.60 to 3.00 s"));
    CHECK(check(frames, {.fps = {30, 1}, .repeats = true, .pause = 15}).empty());

    const auto one_flash = [](int length) {
        return check(in_turn(plain(kDark), plain(kLight), length / 2, length), {{30, 1}, true});
    };
    CHECK(one_flash(10).empty());
    CHECK_THAT(one_flash(8).at(0), has("from 0.00 to 0.27 s"));
}

}  // namespace retrofx::test
