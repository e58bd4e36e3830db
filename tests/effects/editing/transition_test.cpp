#include <algorithm>

#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Two stills, between which a transition runs from frame 10 to frame 20.
struct TwoClips : Scratch {
    TwoClips() {
        from.save_png("from.png");
        to.save_png("to.png");
    }

    static std::string cut_with(const std::string& transition) {
        return R"({"fps": 10, "source": {"type": "timeline", "clips": [{"source": "from.png", "duration": 1},
            {"source": "to.png", "duration": 2, "fade": 1, "transition": )" +
               transition + "}]}}";
    }

    template <typename Function>
    MatchesImage shows_next_where(Function is_next) const {
        return MatchesImage(Pixels::of(
            from.size(), [&](int x, int y) { return (is_next(x, y) ? to : from).at(x, y); }));
    }

    Pixels from = confetti({40, 20}, 1);
    Pixels to = confetti({40, 20}, 2);
};

}  // namespace

TEST_CASE_METHOD(TwoClips,
                 "every transition runs from one clip to the next, and a part equals the whole") {
    for (const std::string name :
         {"wipe", "dissolve", "pixelate", "static", "glitch", "roll", "power"}) {
        CAPTURE(name);
        const std::vector<Pixels> frames = render_clip(cut_with('"' + name + '"'), {0, 21});
        CHECK_THAT(frames[10], MatchesImage(from));
        CHECK_THAT(frames[14], !MatchesImage(from) && !MatchesImage(to));
        CHECK_THAT(frames[20], MatchesImage(to));
        CHECK(render(cut_with('"' + name + '"'), 14) == frames[14]);
        CHECK_THAT(render(cut_with(R"({"progress": 1, "type": ")" + name + "\"}"), 14),
                   MatchesImage(to));
    }
}

TEST_CASE_METHOD(TwoClips, "a wipe's edge moves at a steady speed, in its direction") {
    CHECK_THAT(render(cut_with(R"("wipe")"), 13),
               shows_next_where([](int x, int) { return x < 12; }));
    CHECK_THAT(render(cut_with(R"({"type": "wipe", "angle": 90})"), 13),
               shows_next_where([](int, int y) { return y < 6; }));
}

TEST_CASE_METHOD(TwoClips,
                 "a dissolve has changed the share of the picture that its progress says") {
    const Pixels drawn = render(cut_with(R"("dissolve")"), 13);
    int changed = 0;
    for (std::size_t i = 0; i < drawn.all().size(); ++i)
        changed += drawn.all()[i] == to.all()[i] ? 1 : 0;
    CHECK(changed == Approx(0.3 * 800).margin(45));
}

TEST_CASE_METHOD(TwoClips,
                 "a gl-transition has its origin at the bottom, and its defaults in comments") {
    write_file("a.glsl", R"(uniform vec2 corner; // = vec2(0.5, 1.0)
        uniform bool is_on /* = true */;
        vec4 mainImage(vec2 uv) { return getToColor(uv); }
        vec4 transition(vec2 uv) {
            return is_on && ratio == 2.0 && uv.x < corner.x && uv.y < corner.y * progress ? mainImage(uv) : getFromColor(uv);
        })");
    CHECK_THAT(render(cut_with(R"({"type": "shader", "path": "a.glsl"})"), 15),
               shows_next_where([](int x, int y) { return x < 20 && y >= 10; }));
    CHECK_THAT(
        render(cut_with(R"({"type": "shader", "path": "a.glsl", "params": {"corner": [0.25, 2]}})"),
               15),
        shows_next_where([](int x, int) { return x < 10; }));
}

TEST_CASE_METHOD(TwoClips, "an ISF transition gets both clips") {
    write_file(
        "a.fs",
        R"(/*{"INPUTS": [{"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float"}]}*/
        void main() { gl_FragColor = isf_FragNormCoord.x < progress ? IMG_THIS_PIXEL(endImage) : IMG_THIS_PIXEL(startImage); })");
    CHECK_THAT(render(cut_with(R"({"type": "shader", "path": "a.fs"})"), 12),
               shows_next_where([](int x, int) { return x < 8; }));
}

TEST_CASE_METHOD(TwoClips, "a broken transition is refused with its file and line") {
    const std::string preset = cut_with(R"({"type": "shader", "path": "a.glsl"})");
    write_file("a.glsl", "vec4 transition(vec2 uv) {\n    return nothing;\n}");
    CHECK_THROWS_WITH(compose(preset), has("a.glsl:2"));
    write_file("a.glsl",
               "\nuniform vec3 a; // = vec3(1, 2)\nvec4 transition(vec2 uv) { return a.xyzz; }");
    CHECK_THROWS_WITH(compose(preset), has("a.glsl:2") && has("needs 1 or 3 numbers"));
    write_file("a.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
    CHECK_THROWS_WITH(compose(preset), has("is not a transition"));
}

}  // namespace retrofx::test
