// ntsc and vhs, measured as their devices would be: with flat fields, edges and sine sweeps.

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <string>

#include "support/render/render.h"

namespace retrofx::test {
namespace {

using Complex = std::complex<double>;
using std::numbers::pi;

constexpr Rgba kOrange{0.8, 0.4, 0.2, 1};

/// Four samples for each of 171 cycles, so that a pixel is a sample and none is resampled.
constexpr Size kNtscSize{684, 12};

/// Of 4:3, so that its width lasts 52.6 microseconds.
constexpr Size kTapeSize{640, 480};

std::string ntsc(const std::string& keys) {
    return R"({"type": "ntsc", )" + keys + "}";
}

/// A flawless tape, except for the overrides in `sets`.
Flags tape(std::vector<std::string> sets = {}) {
    sets.insert(sets.begin(), {"vhs.noise=0", "vhs.chroma_noise=0", "vhs.wobble=0",
                               "vhs.head_switching=0", "vhs.dropouts=0", "vhs.ringing=0",
                               "vhs.chroma_delay=0", "vhs.saturation=1", "vhs.fade=0"});
    return {.sets = std::move(sets)};
}

const std::string kVhs = R"({"type": "vhs"})";

double luma_of(Rgba color) {
    return 0.299 * color.r + 0.587 * color.g + 0.114 * color.b;
}

double blueness_of(Rgba color) {
    return color.b - luma_of(color);
}

/// U and V.
Complex chroma_of(Rgba color) {
    return {0.492 * blueness_of(color), 0.877 * (color.r - luma_of(color))};
}

/// Mid grey's luma, with this much extra blue.
Rgba bluish(double amount) {
    return {0.5, 0.5 - amount * 0.114 / 0.587, 0.5 + amount, 1};
}

/// The cosine in a row that has this many cycles across the picture, away from the ends.
Complex component(const Pixels& pixels, int y, double cycles, double (*measure)(Rgba)) {
    const int width = pixels.size().width;
    Complex sum;
    for (int x = 0; x < width; ++x) {
        const double u = pixels.uv(x, y).x;
        sum += measure(pixels.at(x, y)) * std::pow(std::sin(pi * u), 2) *
               std::polar(4.0 / width, -2 * pi * cycles * u);
    }
    return sum;
}

constexpr double kSwing = 0.12;
constexpr int kBandRows = 16;

/// Bands of rows, each a cosine that is `step_mhz` higher than the last.
Pixels sweep(double step_mhz, Rgba (*color)(double)) {
    return Pixels::of(kTapeSize, [&](int x, int y) {
        const int band = y / kBandRows + 1;
        return color(kSwing * std::cos(2 * pi * band * step_mhz * 52.6 * (x + 0.5) / 640));
    });
}

Complex gain_in_band(const Pixels& played, int band, double step_mhz, double (*measure)(Rgba)) {
    return component(played, band * kBandRows - kBandRows / 2, band * step_mhz * 52.6, measure) /
           kSwing;
}

/// Where the gain first falls to a half.
double bandwidth_mhz(const Pixels& played, double step_mhz, double (*measure)(Rgba)) {
    double last = 1;
    for (int band = 1; band <= kTapeSize.height / kBandRows; ++band) {
        const double gain = std::abs(gain_in_band(played, band, step_mhz, measure));
        if (gain < 0.5) return step_mhz * (band - (0.5 - gain) / (last - gain));
        last = gain;
    }
    return INFINITY;
}

Pixels halves(Size size, Rgba left, Rgba right) {
    return Pixels::of(size, [&](int x, int) { return x < size.width / 2 ? left : right; });
}

/// Where the dark left half of a row ends, in pixels from the middle.
double edge_in_row(const Pixels& pixels, int y) {
    const int middle = pixels.size().width / 2;
    const int reach = middle / 2;
    double edge = -reach;
    for (int x = middle - reach; x < middle + reach; ++x) {
        edge += (0.6 - luma_of(pixels.at(x, y))) / 0.2;
    }
    return edge;
}

double rms_difference(const Pixels& a, const Pixels& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.all().size(); ++i) {
        sum += std::pow(luma_of(a.all()[i]) - luma_of(b.all()[i]), 2);
    }
    return std::sqrt(sum / static_cast<double>(a.all().size()));
}

}  // namespace

TEST_CASE("ntsc returns a flat colour as it went in, alpha too") {
    const Pixels input({40, 9}, {0.9, 0.15, 0.4, 0.6});
    for (const char* keys :
         {R"("filter": "notch")", R"("filter": "comb")", R"("connection": "svideo")",
          R"("connection": "rf", "noise": 0)", R"("system": "pal", "filter": "comb")"}) {
        CAPTURE(keys);
        CHECK_THAT(render_effect(ntsc(keys), input, 4), MatchesImage(input));
    }
    const Pixels interlaced({8, 300}, kOrange);
    CHECK_THAT(render_effect(ntsc(R"("filter": "comb")"), interlaced), MatchesImage(interlaced));
}

TEST_CASE("a notch takes grey stripes at the subcarrier for colour; a comb and S-Video do not") {
    const Pixels stripes = Pixels::of(
        kNtscSize, [](int x, int) { return grey(0.5 + kSwing * std::cos(pi / 2 * (x + 0.5))); });
    const auto seen = [&](const std::string& keys) {
        const Pixels shown = render_effect(ntsc(R"("cycles": 171, )" + keys), stripes);
        return std::pair{std::abs(component(shown, 6, 171, luma_of)) / kSwing,
                         std::abs(chroma_of(shown.at(342, 6))) / kSwing};
    };
    const auto [notch_luma, notch_color] = seen(R"("filter": "notch")");
    CHECK(notch_luma < 0.03);
    CHECK(notch_color > 0.6);
    for (const char* keys : {R"("filter": "comb")", R"("connection": "svideo")"}) {
        CAPTURE(keys);
        const auto [luma, color] = seen(keys);
        CHECK(luma > 0.55);
        CHECK(color < 0.03);
    }
}

TEST_CASE("ntsc blends a console's dither with no keys") {
    const Pixels dither =
        Pixels::of({320, 6}, [](int x, int) { return grey(x % 2 == 0 ? 0.4 : 0.6); });
    const Pixels shown = render_effect(R"({"type": "ntsc"})", dither, 0, {.size = "1280x24"});
    CHECK(std::abs(component(shown, 10, 160, luma_of)) < 0.01);
    CHECK(std::abs(luma_of(shown.mean()) - 0.5) < kStep);
}

TEST_CASE("an error of phase turns NTSC's hue, and pales PAL's colour by its cosine") {
    const auto change = [](const std::string& system) {
        const Pixels shown = render_effect(ntsc(R"("tint": 30, "system": ")" + system + '"'),
                                           Pixels({16, 8}, kOrange));
        return chroma_of(shown.at(8, 4)) / chroma_of(kOrange);
    };
    CHECK(std::abs(change("ntsc") - std::polar(1.0, -pi / 6)) < 0.02);
    CHECK(std::abs(change("pal") - std::cos(pi / 6)) < 0.02);
}

TEST_CASE("dots lie along a colour's edge, and crawl at their rate") {
    const Pixels edge = halves(kNtscSize, bluish(-0.4), bluish(0.4));
    const std::vector<Pixels> frames =
        render_effect_clip(ntsc(R"("cycles": 171, "crawl": 1)"), edge, {0, 11});

    // Lines are a third of a cycle apart, so in a third of a second each takes the next one's
    // place.
    CHECK_THAT(frames[10].cropped({0, 0}, {684, 11}),
               MatchesImage(frames[0].cropped({0, 1}, {684, 11})));
    CHECK(rms_difference(frames[0].cropped({334, 0}, {16, 12}),
                         frames[10].cropped({334, 0}, {16, 12})) > 0.015);
}

TEST_CASE("ntsc's ghost is a fainter copy, four cycles to the right") {
    const Pixels shown = render_effect(ntsc(R"("cycles": 171, "ghost": 0.25, "sharpness": 0)"),
                                       halves(kNtscSize, kBlack, grey(0.5)));
    CHECK(std::abs(luma_of(shown.at(342 + 8, 6)) - 0.4) < 0.01);
    CHECK(std::abs(luma_of(shown.at(342 + 26, 6)) - 0.5) < 0.01);
}

TEST_CASE("a flawless tape returns a flat colour as it went in, alpha too") {
    const Pixels input({40, 30}, {0.9, 0.15, 0.4, 0.6});
    CHECK_THAT(render_effect(kVhs, input, 0, tape({"vhs.ringing=1", "vhs.chroma_delay=1"})),
               MatchesImage(input));
}

TEST_CASE("keep_visible coarsens the tape only for a small picture") {
    const std::string kept = R"({"type": "vhs", "keep_visible": true})";
    const Pixels large = confetti(kTapeSize);
    CHECK(render_effect(kept, large) == render_effect(kVhs, large));

    // 3.55 times smaller than the tape's 505x480 samples, so frequencies count 1.89 times.
    Pixels small({160, 120}, grey(0.5));
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 160; ++x)
            small.at(x, y) = bluish(0.1 * std::cos(2 * pi * 12 * small.uv(x, y).x));
    }
    const auto swing = [&](const std::string& effect) {
        return std::abs(component(render_effect(effect, small, 0, tape()), 60, 12, blueness_of));
    };
    // Chroma's gain is 2^-(f / 0.45 MHz)^2, and 12 cycles in 52.6 microseconds are 0.228 MHz.
    CHECK(swing(kVhs) == Approx(0.1 * std::exp2(-std::pow(0.228 / 0.45, 2))).margin(0.006));
    CHECK(swing(kept) == Approx(0.1 * std::exp2(-std::pow(0.228 * 1.89 / 0.45, 2))).margin(0.006));
}

TEST_CASE("a sine sweep finds each tape speed's bandwidths") {
    struct Stated {
        std::string speed;
        double luma_mhz;
        double chroma_mhz;
    };
    const Pixels luma = sweep(0.1, [](double level) { return grey(0.5 + level); });
    const Pixels chroma = sweep(0.04, bluish);
    for (const Stated& stated :
         {Stated{"sp", 2.4, 0.45}, Stated{"lp", 2.0, 0.38}, Stated{"ep", 1.6, 0.3}}) {
        const Flags flags = tape({"vhs.speed=" + stated.speed});
        const double luma_mhz = bandwidth_mhz(render_effect(kVhs, luma, 0, flags), 0.1, luma_of);
        const double chroma_mhz =
            bandwidth_mhz(render_effect(kVhs, chroma, 0, flags), 0.04, blueness_of);
        CAPTURE(stated.speed, luma_mhz, chroma_mhz);
        CHECK(std::abs(luma_mhz / stated.luma_mhz - 1) < 0.06);
        CHECK(std::abs(chroma_mhz / stated.chroma_mhz - 1) < 0.06);
    }
}

TEST_CASE("colour lags by chroma_delay") {
    const Pixels played =
        render_effect(kVhs, sweep(0.04, bluish), 0, tape({"vhs.chroma_delay=0.6"}));
    const double radians = std::arg(gain_in_band(played, 5, 0.04, blueness_of));
    CHECK(std::abs(-radians / (2 * pi * 0.2) - 0.6) < 0.03);
}

TEST_CASE("ringing overshoots an edge, and more after it than before") {
    const Pixels edge = halves(kTapeSize, grey(0.4), grey(0.6));
    const auto overshoots = [&](const std::string& ringing) {
        const Pixels row = render_effect(kVhs, edge, 0, tape({"vhs.ringing=" + ringing}))
                               .cropped({0, 100}, {640, 1});
        const auto [min, max] = std::ranges::minmax(row.all(), {}, luma_of);
        return std::pair{0.4 - luma_of(min), luma_of(max) - 0.6};
    };
    const auto [before, after] = overshoots("1");
    CHECK(after > overshoots("0").second + 0.05);
    CHECK(after > 1.5 * before);
}

TEST_CASE("head switching tears only the last lines, and wobble moves them all a little") {
    const Pixels edge = halves(kTapeSize, grey(0.4), grey(0.6));
    const Pixels torn = render_effect(kVhs, edge, 0, tape({"vhs.head_switching=0.5"}));
    const Pixels wobbly = render_effect(kVhs, edge, 0, tape({"vhs.wobble=1"}));
    double furthest_torn = 0;
    double furthest_wobbly = 0;
    for (int y = 0; y < 465; ++y) {
        furthest_torn = std::max(furthest_torn, std::abs(edge_in_row(torn, y)));
        furthest_wobbly = std::max(furthest_wobbly, std::abs(edge_in_row(wobbly, y)));
    }
    CHECK(furthest_torn < 0.3);
    CHECK(edge_in_row(torn, 478) > 2);
    CHECK(furthest_wobbly > 1);
    CHECK(furthest_wobbly < 10);
}

TEST_CASE("dropouts come at their rate") {
    int streaks = 0;
    for (const Pixels& frame :
         render_effect_clip(kVhs, Pixels({160, 250}), {0, 30}, tape({"vhs.dropouts=120"}))) {
        for (int y = 0; y < 250; ++y) streaks += frame.cropped({0, y}, {160, 1}).mean().g > 0.002;
    }
    // Three standard deviations.
    CHECK(std::abs(streaks - 120) < 33);
}

TEST_CASE("a tracking fault lasts from `at` for `length`, and `every` brings one in each slot") {
    const Pixels input({64, 48}, kOrange);
    const auto faults = [&](const std::string& when) {
        std::string marks;
        for (const Pixels& frame :
             render_effect_clip(kVhs, input, {0, 20}, tape({when, "vhs.length=0.3", "fps=10"}))) {
            marks += rms_difference(frame, input) > kStep ? '#' : '.';
        }
        return marks;
    };
    CHECK(faults("vhs.at=[0.25, 1.45]") == "...###.........###..");
    const std::string seeded = faults("vhs.every=1");
    CHECK(std::ranges::count(seeded.substr(0, 10), '#') == 3);
    CHECK(std::ranges::count(seeded.substr(10), '#') == 3);
}

TEST_CASE("ntsc and vhs show the same at one time, whatever the frame rate") {
    const std::string effects = ntsc(R"("connection": "rf")") + R"(, {"type": "vhs", "at": 0.2})";
    const Pixels input = confetti({64, 48});
    const Pixels at_24 = render_effect(effects, input, 12, {.sets = {"fps=24"}});
    CHECK(render_effect(effects, input, 30, {.sets = {"fps=60"}}) == at_24);
    CHECK_FALSE(render_effect(effects, input, 12, {.sets = {"fps=24", "seed=5"}}) == at_24);
}

TEST_CASE("in a loop the crawl makes whole cycles") {
    // 1.2 a second for 2 seconds rounds to two, so the second half repeats the first.
    const std::vector<Pixels> frames =
        render_effect_clip(ntsc(R"("crawl": 1.2)"), confetti({64, 8}), {0, 4},
                           {.sets = {"fps=2", "duration=2", "loop=true"}});
    CHECK_THAT(frames[3], MatchesImage(frames[1]));
    CHECK_FALSE(MatchesImage(frames[0]).match(frames[1]));
}

TEST_CASE("only the last of vhs's passes is as large as 1080p footage") {
    const std::string plan =
        detailed_plan_for(chain(R"({"type": "test_card"})", kVhs), 0, {.sets = {"size=1920x1080"}});
    CAPTURE(plan);
    CHECK(plan.find("1920x1080", plan.find("vhs")) == plan.rfind("1920x1080"));
    CHECK(plan.ends_with("enlarge 1920x1080 moves"));
}

TEST_CASE("colour that is packed with black or white luma comes back") {
    for (const Rgba color :
         {kBlack, grey(1), Rgba{0, 0, 1, 1}, Rgba{1, 1, 0, 1}, Rgba{1, 0, 0, 1}}) {
        const Pixels input({40, 9}, color);
        CHECK_THAT(render_effect(ntsc(R"("system": "pal")"), input), MatchesImage(input));
        CHECK_THAT(render_effect(kVhs, input, 0, tape()), MatchesImage(input));
    }
}

TEST_CASE("vhs at a low resolution draws the same picture with no full-size pass before it") {
    const auto preset = [](const std::string& resolution) {
        return chain(R"({"type": "gradient"})", R"({"type": "shake"}, {"type": "vignette"},
            {"type": "layer", "source": {"type": "color", "color": "#ff8000c0"}, "scale": 0.3,
             "anchor": [0.2, 0.9]},
            {"type": "vhs", "resolution": ")" + resolution +
                                                    R"("})");
    };
    const Flags flags{.sets = {"size=1920x1080"}};
    CHECK_THAT(render(preset("low"), 3, flags),
               MatchesImage(render(preset("full"), 3, flags), {.worst = 0.35, .rms = 2 * kStep}));

    const auto moves_before_tape = [&](const std::string& resolution) {
        const std::string plan = detailed_plan_for(preset(resolution), 0, flags);
        return plan.find("1920x1080 moves") != plan.rfind("1920x1080 moves");
    };
    CHECK(moves_before_tape("full"));
    CHECK_FALSE(moves_before_tape("low"));
}

}  // namespace retrofx::test
