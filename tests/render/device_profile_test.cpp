// However a clip is drawn, it must come out the same.

#include "render/device_profile.h"

#include <algorithm>

#include <fmt/core.h>

#include "effects/examples.h"
#include "media/color/yuv.h"
#include "preset/document.h"
#include "preset/tables.h"
#include "render/frame_loop.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

using render::DeviceProfile;

constexpr DeviceProfile kWholePasses{};
constexpr DeviceProfile kTilesAtOnce{.tile_patience_px = 0};
constexpr FrameIndex kFrames = 8;

struct Keeper : media::FrameSink {
    void write(const media::Frame& frame) override {
        frames.emplace_back(frame.yuv420 ? *frame.yuv420 : *frame.rgba);
    }
    media::Written finish() override { return {}; }
    void commit() override {}

    std::vector<Pixels> frames;
};

struct Clip {
    Clip(const std::string& preset, const Flags& flags, DeviceProfile profile) {
        preset::Composition composition = compose(preset, flags);
        const FrameRange frames{0, kFrames};
        const std::vector<render::Target> targets{{&rgba, frames}, {&yuv, frames, true}};
        passes = render::render_frames(shared_context(), std::move(composition.scene.graph),
                                       composition.picture, targets,
                                       {.pre_roll = composition.pre_roll(), .profile = profile})
                     .timings.passes;
    }

    bool has_spared_tiles() const {
        return std::ranges::any_of(passes, [](const render::PassTiming& pass) {
            return pass.areas < static_cast<double>(pass.runs);
        });
    }

    Keeper rgba;
    Keeper yuv;
    std::vector<render::PassTiming> passes;
};

/// The sequence "dot": one bright pixel that jumps about a still picture, into corners too.
struct AnimatedDot : ExampleFiles {
    AnimatedDot() {
        const std::array<Offset, kFrames> places{
            {{9, 9}, {10, 9}, {11, 10}, {12, 10}, {0, 0}, {52, 36}, {31, 16}, {32, 15}}};
        for (FrameIndex frame = 0; frame < kFrames; ++frame) {
            Pixels pixels = confetti({53, 37});
            pixels.at(places.at(frame).x, places.at(frame).y) = kWhite;
            pixels.save_png(fmt::format("dot/{}.png", frame));
        }
    }

    /// Returns whether any tile was spared.
    static bool check_tiles(const std::string& preset, const Flags& flags) {
        const Clip whole(preset, flags, kWholePasses);
        const Clip tiled(preset, flags, kTilesAtOnce);
        for (FrameIndex frame = 0; frame < kFrames; ++frame) {
            CAPTURE(preset, frame);
            const Pixels& expected = whole.rgba.frames.at(frame);
            CHECK_THAT(tiled.rgba.frames.at(frame), MatchesImage(expected, kExactly));
            CHECK(tiled.yuv.frames.at(frame) == Pixels(media::to_yuv420(expected.to_image())));
        }
        return tiled.has_spared_tiles();
    }

    static bool check_effects(const std::string& effects) {
        return check_tiles(chain(R"({"type": "sequence", "path": "dot"})", effects),
                           {.size = "159x111"});
    }
};

}  // namespace

TEST_CASE_METHOD(AnimatedDot, "every effect draws the same in tiles as whole") {
    std::size_t spared = 0;
    for (const effects::Entry* entry : preset::effect_entries()) {
        spared += check_effects(entry->example) ? 1 : 0;
    }
    CHECK(spared > preset::effect_entries().size() / 2);
}

TEST_CASE_METHOD(AnimatedDot, "every built-in preset draws the same in tiles as whole") {
    for (const std::string& name : preset::builtin_names()) {
        const bool spared = check_tiles(name, {.input = "dot", .size = "213x149"});
        if (name == "crt") CHECK(spared);
    }
}

TEST_CASE_METHOD(AnimatedDot, "tiles follow a read that the picture or a value steers") {
    const std::string shader = R"({"type": "shader", "path": "steered.glsl"})";
    SECTION("by the picture") {
        write_file("steered.glsl",
                   "vec4 shade(vec2 uv, Params p) { return input_color(input_color(uv).rg); }");
        check_effects(shader);
    }
    SECTION("by a branch on the picture") {
        write_file("steered.glsl", R"(vec4 shade(vec2 uv, Params p) {
            if (input_texel(ivec2(0)) == vec4(1.0)) return input_color(1.0 - uv);
            return input_color(uv); })");
        check_effects(shader);
    }
    SECTION("by the pixel beyond an odd edge") {
        write_file("steered.glsl",
                   "vec4 shade(vec2 uv, Params p) { return "
                   "vec4(fwidth(input_color(fract(uv)).rgb), 1); }");
        CHECK(check_tiles(R"({"effects": [)" + shader + "]}", {.input = "dot"}));
    }
    SECTION("by a value that moves, and then rests") {
        CHECK(check_effects(R"({"type": "curvature",
                                "amount": {"keys": [[0, 0.1], [0.1, 0.1], [0.11, 0.9]]}})"));
    }
    SECTION("by a switch") {
        check_effects(
            R"({"type": "scanlines"}, {"type": "curvature", "from": 0.12, "until": 0.2})");
    }
}

TEST_CASE_METHOD(AnimatedDot, "a packed pass draws what a plain one does, whole or in tiles") {
    const std::string size = GENERATE("212x148", "265x185", "318x222");
    const std::string preset = GENERATE("none", "crt", "amber", "gameboy", "camcorder", "demo");
    const Flags flags{.input = "dot", .size = size};
    const Clip plain(preset, flags, kWholePasses);
    const Clip packed(preset, flags, {.min_packed_px = 0});
    const Clip tiled(preset, flags, {.tile_patience_px = 0, .min_packed_px = 0});
    for (FrameIndex frame = 0; frame < kFrames; ++frame) {
        CAPTURE(preset, size, frame);
        // The pixels of a block share their smooth terms, which are steep in so small a picture.
        CHECK_THAT(packed.rgba.frames.at(frame),
                   MatchesImage(plain.rgba.frames.at(frame), {.worst = 12 * kStep, .rms = kStep}));
        CHECK(tiled.rgba.frames.at(frame) == packed.rgba.frames.at(frame));
        CHECK(tiled.yuv.frames.at(frame) == packed.yuv.frames.at(frame));
    }
}

TEST_CASE("the pixels of a block share their fetches, and still interpolate bilinearly") {
    const Scratch scratch;
    const Size from{13, 9};
    const Size to = GENERATE(Size{14, 10}, Size{27, 19}, Size{65, 45});
    std::vector<Pixels> frames;
    for (int i = 0; i < kFrames; ++i) {
        frames.push_back(confetti(from, i));
        frames.back().save_png(fmt::format("clip/{}.png", i));
    }
    const Clip packed(chain(R"({"path": "clip", "filter": "linear", "fit": "stretch"})", ""),
                      {.size = to_string(to)}, {.min_packed_px = 0});

    const Pixels expected = Pixels::of(to, [&](int x, int y) {
        return frames.back().sample((x + 0.5) * from.width / to.width,
                                    (y + 0.5) * from.height / to.height);
    });
    CHECK_THAT(packed.rgba.frames.back(), MatchesImage(expected));
}

TEST_CASE_METHOD(AnimatedDot, "packing does not change what an effect file draws") {
    const char* code = GENERATE(R"(#define PACKED 1
        vec4 shade(vec2 uv, Params p) { return input_color().bgra; })",
                                R"(float sum = 0.0;
        vec4 shade(vec2 uv, Params p) { sum += 0.2; return vec4(sum, input_color().gba); })",
                                R"(vec4 read_texel(ivec2 at) { return input_texel(at); }
        vec4 shade(vec2 uv, Params p) { return read_texel(ivec2(uv * kSize)).bgra; })",
                                R"(vec2 at;
        vec2 input_position(vec2 uv, Params p) { return at = floor(uv * 9.0) / 9.0; }
        vec4 shade(vec2 uv, Params p) { return vec4(input_color().r, at, 1.0); })");
    write_file("own.glsl", code);
    const std::string preset = chain(R"("dot")", R"({"type": "shader", "path": "own.glsl"})");
    const Clip plain(preset, {}, kWholePasses);
    const Clip packed(preset, {}, {.min_packed_px = 0});
    CHECK_THAT(packed.rgba.frames.back(), MatchesImage(plain.rgba.frames.back()));
}

TEST_CASE("a GPU's tactics give the CPU's frames in order, at odd sizes and over black") {
    const Scratch scratch;
    const Size size = GENERATE(Size{8, 6}, Size{7, 3}, Size{1, 1}, Size{35, 19});
    for (int i = 0; i < kFrames; ++i) {
        translucent_confetti(size, i).save_png(fmt::format("clip/{}.png", i));
    }
    const Clip gpu("none", {.input = "clip"}, DeviceProfile::for_gpu());
    const Clip cpu("none", {.input = "clip"}, DeviceProfile::for_software());
    for (int i = 0; i < kFrames; ++i) {
        CAPTURE(size, i);
        CHECK_THAT(gpu.rgba.frames.at(i), MatchesImage(translucent_confetti(size, i)));
        CHECK_THAT(gpu.yuv.frames.at(i), MatchesImage(cpu.yuv.frames.at(i)));
    }
    CHECK(gpu.passes.size() == cpu.passes.size() + 1);
    CHECK_FALSE(gpu.passes.back().seconds);
}

}  // namespace retrofx::test
