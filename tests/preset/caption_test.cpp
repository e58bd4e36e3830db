#include <algorithm>
#include <string>
#include <utility>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr const char* kGreyCard = R"({"source": {"type": "color", "color": "#808080"}})";

struct Letters {
    int left = 1 << 20;
    int top = 1 << 20;
    int right = 0;
    int bottom = 0;
};

/// The box around the white pixels.
Letters letters_in(const Pixels& frame) {
    Letters box;
    for (int y = 0; y < frame.size().height; ++y) {
        for (int x = 0; x < frame.size().width; ++x) {
            if (frame.at(x, y).r < 0.9) continue;
            box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1),
                   std::max(box.bottom, y + 1)};
        }
    }
    return box;
}

}  // namespace

TEST_CASE("a caption has about one relative size, and only two colours") {
    for (const char* size : {"320x180", "960x540", "360x640"}) {
        CAPTURE(size);
        const Pixels frame =
            render(kGreyCard, 0, {.sets = {std::string("size=") + size, "caption=HELLO"}});
        const Letters box = letters_in(frame);
        const double rows = frame.size().height;
        CHECK(box.top > 0.85 * rows);
        CHECK(box.bottom - box.top > 0.03 * rows);
        CHECK(box.bottom - box.top < 0.06 * rows);
        CHECK(std::ranges::all_of(frame.all(), [&](Rgba pixel) {
            return pixel == kWhite || pixel == kBlack || pixel == frame.at(0, 0);
        }));
    }
}

TEST_CASE("a long caption wraps inside the picture") {
    for (const std::string& text : {std::string(300, 'W'), std::string(500, 'H')}) {
        const Flags flags{.size = "180x320", .sets = {"caption=" + text}};
        const Letters box = letters_in(render(kGreyCard, 0, flags));
        CHECK((box.left > 0 && box.top > 0 && box.right < 180 && box.bottom < 320));
        CHECK(box.bottom - box.top > 60);
        CHECK(warnings_for(kGreyCard, flags).empty());
    }
}

TEST_CASE_METHOD(Scratch, "a caption is drawn after the effects, and in an included preset") {
    const std::string preset = R"({"source": {"type": "color", "color": "black"}, "size": "160x90",
                                   "effects": [{"type": "blur", "radius": 8}], "caption": "HI"})";
    write_file("inner.json", preset);
    const Pixels frame = render(preset);
    CHECK(letters_in(frame).bottom > 75);
    CHECK((render(chain(R"({"type": "preset", "path": "inner.json"})")) == frame));
}

}  // namespace retrofx::test
