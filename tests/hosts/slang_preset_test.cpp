#include "hosts/slang/slang.h"
#include "slang_files.h"

namespace retrofx::test::slang {
namespace {

const Pixels kInput = confetti({8, 6});
const std::string kOnePass = "shaders = 1\nshader0 = a.slang\n";

const std::string kTint = shader("vec4(u.R, u.G, u.B, 1)", {.head = R"(
#pragma parameter heading "-- Tint --" 0.0 0.0 0.0 1.0
#pragma parameter R "  Red's share" 0.2 0.0 1.0 0.1
#pragma parameter G "Green" 0.2 -1.0 0.5
#pragma parameter B "Blue" .2f 0 1 0.1 // A note.)",
                                                            .uniforms = "float R, G, B;"});

hosts::Shader opened(const std::string& path) {
    return hosts::slang::open(hosts::Files::read(path));
}

hosts::Shader opened_preset(const std::string& text) {
    write("a.slangp", text);
    return opened("a.slangp");
}

hosts::Shader opened_shader(const std::string& text) {
    write("a.slang", text);
    return opened("a.slang");
}

auto is_all(Rgba color) {
    return MatchesImage(Pixels(kInput.size(), color));
}

TEST_CASE("slang: parameters join the table once, with their labels and ranges") {
    const Folder folder;
    write("a.slang", kTint);
    const hosts::Shader shader =
        opened_preset("shaders = 2\nshader0 = a.slang\nshader1 = a.slang\nG = 0.8");
    REQUIRE(param::names_of(shader.values) == std::vector<std::string>{"R", "G", "B"});
    CHECK(shader.values[0].help == "Red's share");
    CHECK(shader.values[1].min == -1);
    CHECK(shader.values[1].max == 0.8);
    CHECK(shader.values[1].initial.number() == 0.8);
    CHECK(shader.warnings.empty());

    CHECK_THAT(render_effect(effect("a.slangp", R"("B": "t")"), kInput, 18, {.size = "8x6"}),
               is_all({0.2, 0.8, 0.6}));
    CHECK_THROWS_WITH(render_effect(effect("a.slangp", R"("R": 2)"), kInput), has("from 0 to 1"));
}

TEST_CASE("slang: a shader's own parameter hides a newer built-in uniform") {
    const Folder folder;
    write("a.slang",
          shader("vec4(u.Scanlines)", {.head = R"(#pragma parameter Scanlines "" 0.4 0 1)",
                                       .uniforms = "float Scanlines;"}));
    CHECK_THAT(drawn(kOnePass, kInput), is_all(grey(0.4)));
}

TEST_CASE("slang: a preset overrides those that it refers to, and paths start from their file") {
    const Folder folder;
    write("base/a.slang", kTint);
    write("base/root.slangp", kOnePass + "R = 0.4\nG = 0.4\nB = 0.4");
    write("base/more/middle.slangp", "#reference ../root.slangp\nG = 0.5");
    write("a.params", "G = 0.6\nB = 0.6");
    CHECK_THAT(drawn("B = 0.8\n#reference \"base/more/middle.slangp\"\n"
                     "#reference \"$PRESET$.params\"",
                     kInput),
               is_all({0.4, 0.6, 0.8}));

    write("base/a.slang", shader("texture(Table, uv)", {.samplers = "Table"}));
    write("base/root.slangp", kOnePass + "textures = Table\nTable = absent.png");
    const Pixels table = confetti(kInput.size(), 3);
    table.save_png("table.png");
    CHECK_THAT(drawn("#reference \"base/root.slangp\"\nTable = table.png", kInput),
               MatchesImage(table));
}

TEST_CASE("slang: presets are read as people save them") {
    const Folder folder;
    write("My Shaders/tint.slang", kTint);
    write("more.cfg", "B = 1");
    CHECK_THAT(drawn("\xef\xbb\xbf/* Some prose. */\r\nshaders=\"1\"\r\n"
                     "  shader0 = \"my shaders\\Tint.slang\" # A note.\r\n"
                     "mipmap0 = junk\r\nR = 0.4 // A note.\r\nR = 0.9\r\n# G = 0.9\r\n"
                     "#include \"more.cfg\"",
                     kInput),
               is_all({0.4, 0.2, 1}));
}

TEST_CASE("slang: includes start from their file, and may hold pragmas") {
    const Folder folder;
    write("lib/outer.inc",
          "#include \"inner.inc\"\n#pragma include_optional \"absent.inc\"\n"
          "#pragma include_optional \"present.inc\"");
    write("lib/inner.inc", "#pragma parameter R \"Caf\xe9\" 0.4 0 1");
    write("lib/present.inc", "const float kGreen = 0.6;");
    write("a.slang", shader("vec4(u.R, kGreen, 0, 1)",
                            {.head = "#include \"lib/outer.inc\"", .uniforms = "float R;"}));
    CHECK_THAT(drawn(kOnePass, kInput), is_all({0.4, 0.6, 0}));
}

TEST_CASE("slang: what RetroArch ignores gets a warning") {
    const Folder folder;
    write("a.slang", kTint);
    write("b.slang", shader("vec4(1)", {.head = R"(#pragma parameter B "Other" 0.7 0 1)"}));
    const std::vector<std::string> warnings =
        opened_preset(
            "shaders = 2\nshader0 = a.slang\nwrap_mode0 = clamp\nR = much\n"
            "shader1 = b.slang")
            .warnings;
    REQUIRE(warnings.size() == 3);
    CHECK_THAT(warnings[0], has("a.slangp:3: wrap_mode0 must be"));
    CHECK_THAT(warnings[1], has("a.slangp:4: R must be a number"));
    CHECK_THAT(warnings[2], has(R"(b.slang:2: "B" was already declared with the default 0.2)"));
}

TEST_CASE("slang: a mistake in a preset is located") {
    const Folder folder;
    write("a.slang", shader("texture(Table, uv)", {.samplers = "Table"}));
    const std::string copy = "shaders = 1\nshader0 = copy.slang\n";
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"", R"(has a "shaders" line)"},
        {"shaders = 0", "a.slangp:1: a preset must have from 1 to 64 passes"},
        {"shaders = 1e30", "a.slangp:1: a preset must have from 1 to 64 passes"},
        {"shaders = few", "a.slangp:1: shaders must be a number"},
        {"shaders = 2\nshader0 = copy.slang",
         R"(a.slangp:1: this counts a pass that has no "shader1")"},
        {"shaders = 1\nshader0 = absent.slang", "a.slangp:2: "},
        {copy + "scale_type_x0 = screen", "a.slangp:3: scale_type_x0 must be"},
        {copy + "scale_type0 = source\nscale0 = -1", "a.slangp:4: scale0 must be a number"},
        {copy + "scale_type0 = source\nscale0 = 1e300", "a.slangp:2: from a source of 8x6"},
        {copy + "textures = Table", "a.slangp:3: no line gives a file"},
        {kOnePass + "textures = Table\nTable = absent.png", "a.slangp:4: there is no image"},
        {kOnePass + "alias0 = Table\ntextures = Table\nTable = a.png", "could mean two"},
        {"\n#reference \"a.slangp\"", "a.slangp:2: references go more than 16 deep"},
        {"#reference", "a.slangp:1: the name of a file is missing"},
    }));
    CAPTURE(text);
    CHECK_THROWS_WITH(drawn(text, kInput), has(message));
}

TEST_CASE("slang: a look-up texture that is replaced need not be there") {
    const Folder folder;
    write("a.slang", shader("texture(Table, uv)", {.samplers = "Table"}));
    write("a.slangp", kOnePass + "textures = Table\nTable = absent.png");
    kInput.save_png("table.png");
    CHECK_THAT(render_effect(effect("a.slangp", R"("Table": "table.png")"), Pixels(kInput.size()),
                             0, {.size = to_string(kInput.size())}),
               MatchesImage(kInput));
}

TEST_CASE("slang: a mistake in a shader is located") {
    const Folder folder;
    write("bad.inc", "\n\nfloat f() { return nowhere; }");
    write("circle.inc", "#include \"circle.inc\"");
    const auto [head, message] = GENERATE(table<std::string, std::string>({
        {"#include \"bad.inc\"", "bad.inc:3: 'nowhere'"},
        {"#include \"circle.inc\"", "circle.inc:1: includes go more than 32 deep"},
        {"#include \"absent.inc\"", "a.slang:2: "},
        {"#include <angled>", "a.slang:2: this needs a file's name"},
        {"#pragma stage geometry", "a.slang:2: a stage must be"},
        {"#pragma format R16_FLOAT",
         R"(a.slang:2: unknown format "R16_FLOAT"; did you mean "R16_SFLOAT")"},
        {"#pragma parameter R \"Red\" 1", "a.slang:2: this must be: #pragma parameter"},
    }));
    CHECK_THROWS_WITH(opened_shader(shader("vec4(1)", {.head = head})), has(message));
}

TEST_CASE("slang: a shader needs its version and both stages") {
    const Folder folder;
    CHECK_THROWS_WITH(opened_shader(""), has("a.slang:1: a slang shader must start with #version"));
    CHECK_THROWS_WITH(opened_shader("#version 450\n#pragma stage vertex"), has("stage fragment"));
}

TEST_CASE("slang: an unknown name is an error only if it is read") {
    const Folder folder;
    const Parts parts{.uniforms = "float Gain;", .samplers = "Noise, PassOutput0"};
    CHECK_FALSE(opened_shader(shader("vec4(1)", parts)).reads_picture);
    CHECK_THROWS_WITH(opened_shader(shader("vec4(u.Gain)", parts)),
                      has("a.slang:3: ") && has(R"(a uniform called "Gain")"));
    CHECK_THROWS_WITH(opened_shader(shader("texture(Noise, uv)", parts)),
                      has(R"(a texture called "Noise")"));
    CHECK_THROWS_WITH(opened_shader(shader("texture(PassOutput0, uv)", parts)),
                      has("before it is drawn"));
}

TEST_CASE("slang: files that each name the next many times are refused") {
    const Folder folder;
    for (int i = 0; i < 12; ++i) {
        std::string includes;
        std::string references;
        for (int copy = 0; copy < 10 && i < 11; ++copy) {
            includes += "#include \"" + std::to_string(i + 1) + ".inc\"\n";
            references += "#reference \"" + std::to_string(i + 1) + ".slangp\"\n";
        }
        write(std::to_string(i) + ".inc", includes);
        write(std::to_string(i) + ".slangp", references);
    }
    CHECK_THROWS_WITH(opened_shader("#version 450\n#include \"0.inc\""), has("4096 includes"));
    CHECK_THROWS_WITH(opened("0.slangp"), has("more than 256 files"));
}

}  // namespace
}  // namespace retrofx::test::slang
