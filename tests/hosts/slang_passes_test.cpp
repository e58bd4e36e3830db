#include <cmath>

#include "slang_files.h"

namespace retrofx::test::slang {
namespace {

const Pixels kInput = confetti({8, 6});
const std::string kOnePass = "shaders = 1\nshader0 = a.slang\n";
const std::string kThenCopy = "shaders = 2\nshader0 = a.slang\nshader1 = copy.slang\n";
const std::string kTwoPasses = "shaders = 2\nshader0 = a.slang\nshader1 = b.slang\n";

auto is_all(Rgba color, Size size = kInput.size()) {
    return MatchesImage(Pixels(size, color));
}

TEST_CASE("slang: a bare shader gets the grid's pixels, upright") {
    const Folder folder;
    CHECK_THAT(render_effect(effect("copy.slang"), kInput, 0, {.size = "24x18"}),
               MatchesImage(kInput.enlarged(3), kExactly));

    write("a.slang", shader("vec4(u.SourceSize.xy, u.OutputSize.x, 1) / 255",
                            {.uniforms = "vec4 SourceSize, OutputSize;"}));
    CHECK_THAT(render_effect(effect("a.slang"), kInput.enlarged(2), 0,
                             {.size = "32x24", .sets = {"source.grid=8x6"}}),
               is_all({8 * kStep, 6 * kStep, 32 * kStep}, {32, 24}));
}

TEST_CASE("slang: a transparent picture is seen over black") {
    const Folder folder;
    write("a.slang", shader("texture(Source, uv).raba"));
    CHECK_THAT(drawn(kOnePass, Pixels(kInput.size(), {1, 0, 0.5, 0.4})), is_all({0.4, 1, 0.2}));
}

TEST_CASE("slang: gl_FragCoord starts at the bottom only in an unscaled last pass") {
    const Folder folder;
    write("a.slang", shader("vec4(gl_FragCoord.y / 6, uv.y, 0.5 + 0.5 * position.y, 1)"));
    const auto expected = [](bool from_bottom) {
        return MatchesImage(Pixels::of(kInput.size(), [&](int x, int y) {
            const double down = kInput.uv(x, y).y;
            return Rgba{from_bottom ? 1 - down : down, down, down};
        }));
    };
    CHECK_THAT(drawn(kOnePass, kInput), expected(true));
    CHECK_THAT(drawn(kOnePass + "scale_type0 = viewport", kInput), expected(false));
    CHECK_THAT(drawn(kThenCopy, kInput), expected(false));
}

TEST_CASE("slang: scale types size a pass") {
    const Folder folder;
    write("a.slang", shader("vec4(u.OutputSize.xy, u.FinalViewportSize.y, 1) / 255",
                            {.uniforms = "vec4 OutputSize, FinalViewportSize;"}));
    const auto [keys, width, height] = GENERATE(table<std::string, int, int>({
        {"scale0 = 5", 8, 6},
        {"scale_type0 = source\nscale0 = 1.25", 10, 8},
        {"scale_type0 = viewport\nscale_x0 = 0.5", 16, 24},
        {"scale_type_y0 = absolute\nscale_y0 = 100.9\nscale_x0 = 2", 16, 100},
        {"scale_type0 = source\nscale_type_x0 = absolute\nscale0 = 2\nscale_y0 = 7", 16, 12},
        {"scale_type0 = source\nscale0 = 0.001", 1, 1},
    }));
    CAPTURE(keys);
    CHECK_THAT(drawn(kThenCopy + keys, kInput, "32x24"),
               is_all({width * kStep, height * kStep, 24 * kStep}, {32, 24}));
}

TEST_CASE("slang: a scaled last pass is stretched to the viewport") {
    const Folder folder;
    write("a.slang", shader("vec4(uv, 0, 1)"));
    const Pixels coarse = Pixels::of(kInput.size(), [](int x, int y) {
        return Rgba{kInput.uv(x, y).x, kInput.uv(x, y).y, 0};
    });
    CHECK_THAT(drawn(kOnePass + "scale_type0 = source", kInput, "24x18"),
               MatchesImage(coarse.enlarged(3)));
}

TEST_CASE("slang: a pass's filter and wrap are for the image that it reads") {
    const Folder folder;
    write("a.slang", shader("texture(Source, uv)"));
    write("b.slang", shader("texture(Source, uv + vec2(2.25 / 8, 0))"));
    const auto shifted = [](auto color) { return MatchesImage(Pixels::of(kInput.size(), color)); };
    CHECK_THAT(drawn(kTwoPasses + "filter_linear0 = true\nwrap_mode0 = repeat", kInput),
               shifted([](int x, int y) { return x < 6 ? kInput.at(x + 2, y) : kBlack; }));
    CHECK_THAT(drawn(kTwoPasses + "wrap_mode1 = repeat", kInput),
               shifted([](int x, int y) { return kInput.at((x + 2) % 8, y); }));
    CHECK_THAT(drawn(kTwoPasses + "wrap_mode1 = mirrored_repeat", kInput),
               shifted([](int x, int y) { return kInput.at(x < 6 ? x + 2 : 13 - x, y); }));
    CHECK_THAT(drawn(kTwoPasses + "wrap_mode1 = clamp_to_edge\nfilter_linear1 = true", kInput),
               shifted([](int x, int y) { return kInput.sample(x + 2.75, y + 0.5); }));
}

TEST_CASE("slang: mipmap_input gives a pass the levels of the pass before") {
    const Folder folder;
    const Pixels input = confetti({4, 4});
    write("a.slang", shader("texture(Source, uv)"));
    write("b.slang", shader("textureLod(Source, uv, 2)"));
    CHECK_THAT(drawn(kTwoPasses + "mipmap_input1 = true", input),
               MatchesImage(Pixels(input.size(), input.mean()), {.worst = 2 * kStep}));
    CHECK_THAT(drawn(kTwoPasses, input), MatchesImage(input));

    write("b.slang", shader("textureLod(Source, uv, 0.4)"));
    CHECK_THAT(drawn(kTwoPasses + "mipmap_input1 = true\nfilter_linear1 = true", input),
               MatchesImage(input));
}

TEST_CASE("slang: a pass's format decides what it can hold") {
    const Folder folder;
    const std::string scaled = "scale_type0 = source\n";
    const std::string floats = "float_framebuffer0 = true\n";
    const auto [format, keys, expected] = GENERATE_COPY(table<std::string, std::string, Rgba>({
        {"R8G8B8A8_UNORM", "", {0.25, 0, 0.25}},
        {"R8G8B8A8_UNORM", floats, {0.25, 0, 0.25}},
        {"R8G8B8A8_UNORM", scaled + floats, {0.5, 0.6, 0.75}},
        // 0.0012 is 3.95 steps of sRGB.
        {"R32_SFLOAT", scaled + floats + "srgb_framebuffer0 = true", {0.25, 0.607, 0.25}},
        {"R32G32B32A32_SFLOAT", "", {0.5, 0.6, 0.75}},
        {"R16G16_SFLOAT", "", {0.5, 0.6, 0}},
        {"R16_SFLOAT", "", {0.5, 0, 0}},
        {"A2B10G10R10_UNORM_PACK32", "", {0.25, 500.0 / 1023, 0.25}},
    }));
    CAPTURE(format, keys);
    write("a.slang", shader("vec4(2, 0.0012, 3, 1)", {.head = "#pragma format " + format}));
    write("b.slang", shader("texture(Source, uv) * vec4(0.25, 500, 0.25, 1)"));
    // Green is 500 times the stored value, and so is a driver's error in decoding sRGB.
    CHECK_THAT(drawn(kTwoPasses + keys, kInput),
               MatchesImage(Pixels(kInput.size(), expected), {.worst = 6 * kStep}));
}

TEST_CASE("slang: integers pass between shaders, whatever the filter") {
    const Folder folder;
    write("a.slang", shader("uvec4(4000000051u)",
                            {.head = "#pragma format R32_UINT\n#define color_type uvec4"}));
    write("b.slang", shader("vec4(texture(Source, uv).r - 4000000000u) / 255",
                            {.head = "#define sampler2D usampler2D"}));
    CHECK_THAT(drawn(kTwoPasses + "filter_linear1 = true", kInput), is_all(grey(0.2)));
    CHECK_THROWS_WITH(drawn(kOnePass, kInput), has("a.slangp:2: the last pass has an integer"));
}

TEST_CASE("slang: earlier passes go by number, alias or #pragma name") {
    const Folder folder;
    write("a.slang", shader("texture(Source, uv).gbra", {.head = "#pragma name Turned"}));
    write("b.slang",
          shader("vec4(texture(Turned, uv).r, texture(PassOutput1, uv).r + texture(Original, uv).r"
                 " - texture(Twice, uv).g, u.TwiceSize.x * u.PassOutputSize0.z / 4, 1)",
                 {.uniforms = "vec4 TwiceSize, PassOutputSize0;",
                  .samplers = "Turned, PassOutput1, Original, Twice"}));
    CHECK_THAT(drawn("shaders = 3\nshader0 = a.slang\nshader1 = a.slang\nalias1 = Twice\n"
                     "scale_type1 = source\nscale1 = 2\nshader2 = b.slang",
                     kInput),
               MatchesImage(Pixels::of(kInput.size(), [](int x, int y) {
                   return Rgba{kInput.at(x, y).g, kInput.at(x, y).b, 0.5};
               })));
}

TEST_CASE("slang: feedback is the frame before, from black") {
    const Folder folder;
    write("a.slang", shader("0.5 * (texture(Source, uv) + texture(TrailFeedback, uv))",
                            {.head = "#pragma name Trail", .samplers = "Source, TrailFeedback"}));
    const std::string preset =
        GENERATE(as<std::string>{}, kThenCopy, kOnePass, kOnePass + "scale_type0 = source");
    const int frame = GENERATE(0, 2);
    CAPTURE(preset, frame);
    CHECK_THAT(drawn(preset, kInput, "", frame),
               MatchesImage(Pixels::of(kInput.size(), [&](int x, int y) {
                   return mix(kBlack, kInput.at(x, y), 1 - std::pow(0.5, frame + 1));
               })));
}

TEST_CASE("slang: history holds the picture's earlier frames") {
    const Folder folder;
    write("count.slang", shader("vec4(u.FrameCount + 1) / 10", {.uniforms = "uint FrameCount;"}));
    write("a.slang", shader("vec4(texture(OriginalHistory0, uv).r, texture(OriginalHistory1, uv).r,"
                            " texture(OriginalHistory3, uv).r, 1)",
                            {.samplers = "OriginalHistory0, OriginalHistory1, OriginalHistory3"}));
    const std::string effects = effect("count.slang") + ", " + effect("a.slang");
    CHECK_THAT(render_effect(effects, kInput, 1, {.size = "8x6"}), is_all({0.2, 0.1, 0}));
    CHECK_THAT(render_effect(effects, kInput, 7, {.size = "8x6"}), is_all({0.8, 0.7, 0.5}));
}

TEST_CASE("slang: time and the display come from the render") {
    const Folder folder;
    const auto [member, value, expected] = GENERATE(table<std::string, std::string, double>({
        {"uint FrameCount;", "u.FrameCount * 10", 20},
        {"int FrameDirection; uint Rotation;", "u.FrameDirection * 50 + u.Rotation * 9", 50},
        {"uint TotalSubFrames, CurrentSubFrame;", "u.TotalSubFrames * 50 + u.CurrentSubFrame * 9",
         59},
        {"float OriginalFPS; vec3 Gyroscope;", "u.OriginalFPS + length(u.Gyroscope)", 30},
        {"\n#ifdef _HAS_FRAMETIME_UNIFORMS\nuint FrameTimeDelta;\n#endif\n",
         "u.FrameTimeDelta - 33300", 33},
        {"\n#ifdef _HAS_ORIGINALASPECT_UNIFORMS\nfloat OriginalAspect;\n#endif\n",
         "u.OriginalAspect * 90", 120},
    }));
    CAPTURE(member);
    write("a.slang", shader("vec4(" + value + ") / 255", {.uniforms = member}));
    CHECK_THAT(drawn(kOnePass + "frame_count_mod0 = 5", kInput, "", 12),
               is_all(grey(expected * kStep)));
}

TEST_CASE("slang: a look-up texture is linear by default, and can be replaced") {
    const Folder folder;
    const Pixels table = confetti({4, 3}, 1);
    table.save_png("table.png");
    write("a.slang", shader("texture(Table, uv) * u.TableSize.x * u.UserSize1.z",
                            {.uniforms = "vec4 TableSize, UserSize1;", .samplers = "Table"}));
    const std::string preset = kOnePass +
                               "textures = \"Unread; Table\"\nUnread = nowhere.png\n"
                               "Table = table.png\nTable_wrap_mode = clamp_to_edge\n";
    CHECK_THAT(drawn(preset, kInput), MatchesImage(Pixels::of(kInput.size(),
                                                              [&](int x, int y) {
                                                                  return table.sample(
                                                                      (x + 0.5) / 2, (y + 0.5) / 2);
                                                              }),
                                                   {.worst = 2 * kStep}));
    CHECK_THAT(drawn(preset + "Table_linear = false", kInput), MatchesImage(table.enlarged(2)));

    const Pixels other = confetti(kInput.size(), 2);
    other.save_png("other.png");
    CHECK_THAT(
        render_effect(effect("a.slangp", R"("Table": "other.png")"), kInput, 0, {.size = "8x6"}),
        MatchesImage(other));
}

}  // namespace
}  // namespace retrofx::test::slang
