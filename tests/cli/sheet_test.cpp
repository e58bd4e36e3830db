#include <algorithm>

#include <fmt/core.h>

#include "io/pending_file.h"
#include "jobs/contact_sheet/contact_sheet_plan.h"
#include "jobs/contact_sheet/variants.h"
#include "media/read/image/still.h"
#include "program.h"
#include "support/render/render.h"

namespace retrofx::test {
namespace {

using Texts = std::vector<std::string>;

/// Every frame differs, and lines that are one pixel apart would not survive a resize.
constexpr const char* kRestless = R"({
    "source": {"type": "test_card"}, "size": [48, 28], "fps": 10, "duration": 2,
    "effects": [{"type": "noise"}, {"type": "afterglow"}]})";

Pixels load(const std::string& file) {
    return Pixels(media::read_still(file));
}

/// Where the sheet holds exactly these pixels.
Offset place_of(const Pixels& cell, const Pixels& sheet) {
    for (int y = 0; y + cell.size().height <= sheet.size().height; ++y) {
        for (int x = 0; x + cell.size().width <= sheet.size().width; ++x) {
            if (sheet.at(x, y) == cell.at(0, 0) && sheet.cropped({x, y}, cell.size()) == cell) {
                return {x, y};
            }
        }
    }
    FAIL("the sheet lacks a cell");
    return {};
}

void check_table(const std::vector<Pixels>& cells, std::size_t columns, const Pixels& sheet) {
    std::vector<Offset> places;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        CAPTURE(i);
        places.push_back(place_of(cells[i], sheet));
        CHECK(places[i].x == places[i % columns].x);
        CHECK(places[i].y == places[i - i % columns].y);
        if (i % columns > 0) CHECK(places[i].x > places[i - 1].x);
        if (i >= columns) CHECK(places[i].y > places[i - columns].y);
    }
}

TEST_CASE("a sheet over time holds render's own frames, at the cells' size") {
    const Scratch scratch;
    write_file("p.json", kRestless);
    const std::vector<Pixels> clip = render_clip(kRestless, {0, 20}, {.size = "60x"});

    succeed("sheet p.json --size 60x --count 4 -o a.png");
    check_table({clip[2], clip[7], clip[12], clip[17]}, 2, load("a.png"));
    succeed("sheet p.json --size 60x --frames 5:8 -o a.png");
    check_table({clip[5], clip[6], clip[7]}, 3, load("a.png"));
    succeed("sheet p.json --size 60x --at 1.5,0 --columns 1 -o a.png");
    check_table({clip[15], clip[0]}, 1, load("a.png"));
}

TEST_CASE("two --vary make a table of the clip's middle, the first down and the second across") {
    const Scratch scratch;
    write_file("p.json", kRestless);
    succeed("sheet p.json --vary seed=1,2 --vary 'noise.mix=0.4, min(0.7, t),1' -o a.png");
    std::vector<Pixels> cells;
    for (const char* seed : {"seed=1", "seed=2"}) {
        for (const char* mix : {"noise.mix=0.4", "noise.mix=0.7", "noise.mix=1"}) {
            cells.push_back(render(kRestless, 10, {.sets = {seed, mix}}));
        }
    }
    check_table(cells, 3, load("a.png"));
}

TEST_CASE("a sheet with no preset shows the input, and every look on it") {
    const Scratch scratch;
    confetti({16, 10}).save_png("in.png");
    const Texts labels =
        jobs::plan_contact_sheet({.scene = {.preset = {.input = "in.png"}}}).labels;
    CHECK(labels.front() == "original");
    for (const char* look : {"crt", "vhs", "camcorder", "lcd", "one-bit"}) {
        CHECK(std::ranges::count(labels, look) == 1);
    }
    CHECK(std::ranges::count(labels, "terminal") == 0);

    succeed("sheet -i in.png --size 64x --at 0 --set vars.strength=0.5 -o a.png");
    const Flags flags{.input = "in.png", .size = "64x", .sets = {"vars.strength=0.5"}};
    CHECK(place_of(confetti({16, 10}).enlarged(4), load("a.png")).y <
          place_of(render("pico8", 0, flags), load("a.png")).y);
}

TEST_CASE("cells shrink to a default size, and never grow") {
    const auto cell_for = [](const std::string& size) {
        return jobs::plan_contact_sheet(
                   {.scene = {.preset = {.preset = "demo", .sets = {"size=" + size}}}})
            .cell;
    };
    CHECK(cell_for("1920x1080") == Size{1280, 720});
    CHECK(cell_for("1024x960") == Size{768, 720});
    CHECK(cell_for("1280x720") == Size{1280, 720});
    CHECK(cell_for("640x360") == Size{640, 360});
}

TEST_CASE("a sheet of every look is large enough for all, and keeps pixel art whole") {
    const Scratch scratch;
    const auto [input, cell] = GENERATE(table<Size, Size>({{{256, 224}, {768, 672}},
                                                           {{320, 200}, {960, 600}},
                                                           {{1280, 720}, {1280, 720}},
                                                           {{1920, 1080}, {1280, 720}}}));
    Pixels(input).save_png("in.png");
    const jobs::ContactSheetPlan plan =
        jobs::plan_contact_sheet({.scene = {.preset = {.input = "in.png"}}});
    for (const jobs::ContactSheetPlan::Take& take : plan.takes) CHECK(take.size == cell);
    for (const std::string& look : std::span(plan.labels).subspan(1)) {
        CAPTURE(look, to_string(input));
        CHECK(warnings_for(look, {.input = "in.png", .size = to_string(cell)}).empty());
    }
}

TEST_CASE("the moment in a label gives its frame to render --at") {
    const jobs::ContactSheetPlan plan = jobs::plan_contact_sheet(
        {.scene = {.preset = {.preset = "demo", .key_flags = {{"--fps", "fps", "29.97"}}}},
         .count = "40"});
    REQUIRE(plan.labels.size() == 40);
    for (std::size_t i = 0; i < plan.labels.size(); ++i) {
        const auto frame = static_cast<FrameIndex>(std::stod(plan.labels[i]) * 30000 / 1001 + 1e-9);
        CHECK(frame == plan.takes[0].frames[i]);
    }
}

TEST_CASE("--vary splits at commas, except inside brackets and quotes") {
    CHECK(jobs::parse_variation("a.b=[1,0], [2,0]").values == Texts{"[1,0]", "[2,0]"});
    CHECK(jobs::parse_variation(R"(a="x, \"(y",it's :),)").values ==
          Texts{R"("x, \"(y")", "it's :)", ""});
}

TEST_CASE("a label is drawn as it was typed, however odd or long") {
    const Scratch scratch;
    write_file("p.json", R"({"source": {"type": "color", "color": "red"}, "size": [384, 8],
                             "vars": {"v": ""}})");
    const std::string odd = "%d {} $${t} \\n é";
    succeed("sheet p.json -o a.png --vary 'vars.v=" + odd + "'");

    // The text source draws the same font by another road.
    const std::string text = R"(vars.v=%d {} $$${t} \\n é)";
    const Pixels draw_label = render(fmt::format(
        R"({{"size": [184, 16], "source": {{"type": "text", "text": "{}", "size": 16,
             "margin": 0, "color": "#ebebeb", "background": "#26262a"}}}})",
        text));
    CHECK(place_of(draw_label, load("a.png")).y > 24);

    succeed("sheet p.json -o b.png --vary vars.v=" + std::string(5000, 'x'));
    CHECK(load("b.png").size().height <= load("a.png").size().height + 3 * 16);
}

TEST_CASE("a wrong sheet exits with 2, says why, and writes nothing") {
    const Scratch scratch;
    confetti({4, 4}).save_png("in.png");
    const std::pair<const char*, const char*> mistakes[] = {
        {"demo -o a.gif", "one .png file"},
        {"demo -o %d.png", "one .png file"},
        {"demo crt -o a.png", "one argument too many"},
        {"-i in.png -o in.png", "would replace the input"},
        {"-o a.png --vary seed=1,2", "needs a PRESET"},
        {"demo -o a.png --vary seed", "PATH=a,b,c"},
        {"demo -o a.png --vary 'vars.glow=1,min(1,2'", "leaves a bracket"},
        {"demo -o a.png --vary bloom.radius=2,wide", R"(in the cell "bloom.radius=wide")"},
        {"demo -o a.png --vary blom.radius=2,4", R"(did you mean "bloom"?)"},
        {"demo -o a.png --vary seed=1,2 --seed 3", "another flag sets"},
        {"demo -o a.png --at 1,999", "before the clip's end"},
        {"demo -o a.png --at 1 --count 2", "leave out --count"},
        {"demo -o a.png --count 0", "--count takes"},
        {"demo -o a.png --columns 1.5", "--columns takes"},
        {"demo -o a.png --size 8000x", "too large"},
    };
    for (const auto& [arguments, message] : mistakes) {
        CAPTURE(arguments);
        check_failure(retrofx(std::string("sheet ") + arguments), 2, message);
    }
    CHECK(list_folder() == Texts{"in.png"});
}

}  // namespace
TEST_CASE_METHOD(Scratch, "a sheet's detail is the cell's own pixels, enlarged, beside it") {
    const Pixels input = confetti({48, 24});
    input.save_png("in.png");
    succeed("sheet none -i in.png --size 48x --count 1 --zoom 3 --focus 25%,50% -o sheet.png");
    const Pixels sheet = load("sheet.png");
    const Offset detail = place_of(input.cropped({8, 8}, {8, 8}).enlarged(3), sheet);
    CHECK(detail.y == place_of(input, sheet).y);
    check_failure(retrofx("sheet none -i in.png --focus 3,4 -o a.png"), 2, "two percentages");
}

}  // namespace retrofx::test
