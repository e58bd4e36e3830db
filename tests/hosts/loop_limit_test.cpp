#include <algorithm>
#include <string>

#include "base/error.h"
#include "godot_support.h"
#include "graph/plan.h"
#include "support/render/scene.h"

namespace retrofx::test::godot {
namespace {

/// Counts into `n` in a way that no compiler can fold. `place` is from 0 to 1.
std::string counting(int count, const std::string& place) {
    return "float n = 0.0; for(int i = 0; i < " + std::to_string(count) + "; i++) { n += min(" +
           place + " + 1.0, 1.0); } bool whole = n == " + std::to_string(count) + ".0;";
}

std::string effect_file(const std::string& name, int count) {
    write_file(name, "vec4 shade(vec2 uv, Params p) {" + counting(count, "uv.x") +
                         "return input_color() * float(whole); }");
    return effect(name);
}

TEST_CASE("a shader's loops run to their end, or the render fails") {
    const Scratch scratch;
    const auto shader = [kind = GENERATE(0, 1, 2, 3)](int count) {
        if (kind == 0) return effect_file("a.glsl", count);
        if (kind == 1) {
            return canvas("void vertex() {" + counting(count, "UV.x") + "COLOR *= float(whole); }");
        }
        return canvas("void fragment() {" + counting(count, "UV.x") +
                      (kind == 2 ? "COLOR *= float(whole); }" : "if (!whole) discard; }"));
    };
    CHECK_THAT(drawn(shader(65'500)), MatchesImage(confetti(kSize)));
    if (!driver_truncates_loops()) {
        CHECK_THAT(drawn(shader(66'000)), MatchesImage(confetti(kSize)));
        return;
    }
    CHECK_THROWS_AS(drawn(shader(66'000)), WorkError);
    CHECK_THROWS_WITH(drawn(shader(66'000)), has("loops of \"a.g") && !has("--no-fuse"));
    CHECK_THAT(drawn(shader(100)), MatchesImage(confetti(kSize)));
}

TEST_CASE("a discard still ends a loop that has no other end") {
    const Scratch scratch;
    CHECK_THAT(drawn(canvas(R"(void fragment() {
                   float n = 0.0;
                   while (UV.x < 0.5) { n += UV.y; if (n > 9.0) discard; }
               })")),
               follows([](Vec2 uv, Rgba color) { return uv.x < 0.5 ? kClear : color; }));
}

TEST_CASE("fused effects share the limit on loops, and the advice separates them") {
    const Scratch scratch;
    const std::string both = effect_file("a.glsl", 40'000) + "," + effect_file("b.glsl", 40'000);
    if (driver_truncates_loops()) {
        CHECK_THROWS_WITH(drawn(both), has(R"("a.glsl" and "b.glsl")") && has("--no-fuse"));
    } else {
        CHECK_THAT(drawn(both), MatchesImage(confetti(kSize)));
    }
    CHECK_THAT(render_effect(both, confetti(kSize), 0, {.no_fuse = true}),
               MatchesImage(confetti(kSize)));
}

TEST_CASE("a built-in effect's loops are checked only where they may be too long") {
    const auto is_checked = [](const std::string& preset, const Flags& flags) {
        const preset::Composition composition = compose(preset, flags);
        const graph::Plan plan =
            plan_frame(composition.scene.graph, {composition.picture}, 0, graph::Fusing::On);
        return std::ranges::any_of(
            plan.passes, [](const graph::Pass& pass) { return !pass.long_loops.empty(); });
    };
    CHECK_FALSE(is_checked("crt", {.size = "3840x"}));
    CHECK_FALSE(is_checked("vhs", {.size = "3840x"}));
    CHECK(is_checked(R"({"source": {"type": "image", "path": "builtin:harbor.png", "grid": "2x2"},
                         "effects": [{"type": "scanlines"}, {"type": "blur", "radius": 1000}]})",
                     {.size = "8192x8192"}));
}

}  // namespace
}  // namespace retrofx::test::godot
