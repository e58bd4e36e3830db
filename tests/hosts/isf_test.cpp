#include <fmt/core.h>

#include "base/strings.h"
#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr Size kSize{8, 6};
const std::string kFilter = R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}])";

/// Writes the shader, and returns the effect that runs it. `header` lacks its braces.
std::string isf(const std::string& header, const std::string& code,
                const std::string& params = "{}") {
    write_file("a.fs", "/*{" + header + "}*/\n" + code);
    return fmt::format(R"({{"type": "shader", "path": "a.fs", "params": {}}})", params);
}

std::string showing(const std::string& color) {
    return "void main() { gl_FragColor = " + color + "; }";
}

Pixels drawn(const std::string& effect, FrameIndex frame = 0) {
    return render_effect(effect, confetti(kSize), frame, {.sets = {"duration=1"}});
}

auto is_all(Rgba color) {
    return MatchesImage(Pixels(kSize, color));
}

}  // namespace

TEST_CASE("every way that ISF has to read a pixel returns the input, alpha too") {
    const Scratch scratch;
    const std::string read = GENERATE(
        "IMG_THIS_PIXEL(inputImage)", "IMG_THIS_NORM_PIXEL(inputImage)",
        "IMG_NORM_PIXEL(inputImage, vv_FragNormCoord)", "IMG_PIXEL(inputImage, gl_FragCoord.xy)",
        "texture2D(inputImage, gl_FragCoord.xy / _inputImage_imgRect.zw)",
        "IMG_NORM_PIXEL(inputImage, gl_FragCoord.xy / IMG_SIZE(inputImage), -100.0)");
    CAPTURE(read);
    const Pixels picture = translucent_confetti(kSize);
    CHECK_THAT(render_effect(isf(kFilter, showing(read)), picture), MatchesImage(picture));
}

TEST_CASE("ISF's origin is at the bottom, and its clock follows the frame number") {
    const Scratch scratch;
    const Pixels picture = confetti(kSize);
    const Pixels expected = Pixels::of(kSize, [&](int x, int y) {
        return Rgba{picture.uv(x, y).x, 1 - picture.uv(x, y).y, picture.at(2, 4).b};
    });
    CHECK_THAT(drawn(isf(kFilter, showing("vec4(isf_FragNormCoord, "
                                          "IMG_PIXEL(inputImage, vec2(2.5, 1.5)).b, 1)"))),
               MatchesImage(expected));

    const std::string clock =
        isf("", showing("vec4(TIME + DATE.w, 3.0 * TIMEDELTA, FRAMEINDEX / 10.0, DATE.y)"));
    CHECK_THAT(drawn(clock, 0), is_all(kBlack));
    CHECK_THAT(drawn(clock, 6), is_all({0.4, 0.1, 0.6}));
}

TEST_CASE("each type of ISF input has its default, and takes a value") {
    const Scratch scratch;
    struct Case {
        std::string declared;
        std::string level;
        double initial;
        std::string given;
        double then;
    };
    const Case each = GENERATE(values<Case>({
        {R"("float", "DEFAULT": 0.2)", "filter", 0.2, R"("4 * t")", 0.4},
        {R"("float", "MIN": 0.2, "MAX": "0.6")", "filter", 0.4, "0.6", 0.6},
        {R"("long", "VALUES": [2, 4], "LABELS": ["a", "b"])", "filter / 10.0", 0.2, "4", 0.4},
        {R"("bool", "DEFAULT": 1.0)", "filter ? 0.6 : 0.2", 0.6, "false", 0.2},
        {R"("event")", "filter ? 0.6 : 0.2", 0.2, R"("frame == 3")", 0.6},
        {R"("point2D", "DEFAULT": [20, 40])", "filter.y / 100.0", 0.4, "[0, 80]", 0.8},
        {R"("color", "DEFAULT": [0, 0.2, 0, 1])", "filter.g", 0.2, R"("#0c0")", 0.8},
    }));
    CAPTURE(each.declared);
    const std::string header = R"("INPUTS": [{"NAME": "filter", "TYPE": )" + each.declared + "}]";
    const std::string code = showing("vec4(vec3(" + each.level + "), 1)");
    CHECK_THAT(drawn(isf(header, code), 3), is_all(grey(each.initial)));
    CHECK_THAT(drawn(isf(header, code, R"({"filter": )" + each.given + "}"), 3),
               is_all(grey(each.then)));
}

TEST_CASE("an ISF header may repeat keys, and have text over lines and in Latin-1") {
    const Scratch scratch;
    const std::string header = "\"CREDIT\": \"Andr\xe9\n\tand {others\", " + std::string(R"(
        "INPUTS": [{"NAME": "x", "DEFAULT": 0, "TYPE": "float", "DEFAULT": 1, "DEFAULT": 0.4},],)");
    CHECK_THAT(drawn(isf(header, showing("vec4(x, x, x, 1)"))), is_all(grey(0.4)));
}

TEST_CASE("an ISF transition starts from the input, and lasts the clip") {
    const Scratch scratch;
    const Pixels start = confetti(kSize);
    const Pixels end = confetti(kSize, 1);
    end.save_png("end.png");
    const std::string effect = isf(
        R"("INPUTS": [{"NAME": "endImage", "TYPE": "image"}, {"NAME": "startImage", "TYPE": "image"},
                      {"NAME": "progress", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1}])",
        showing("mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress)"),
        R"({"endImage": "end.png"})");
    CHECK_THAT(drawn(effect, 6), MatchesImage(Pixels::of(kSize, [&](int x, int y) {
                   return mix(start.at(x, y), end.at(x, y), 0.2);
               })));
}

TEST_CASE("an ISF buffer lasts if it is persistent, and exceeds 1 if it is float") {
    const Scratch scratch;
    const auto [header, level] = GENERATE(table<std::string, double>({
        {R"("PASSES": [{"TARGET": "sum"}, {}])", 0.06},
        {R"("PASSES": [{"TARGET": "sum", "persistent": true}, {}])", 0.1},
        {R"("PASSES": [{"TARGET": "sum", "PERSISTENT": 1, "FLOAT": true}, {}])", 0.24},
        {R"("PASSES": [{"TARGET": "sum", "FLOAT": true}, {"TARGET": "sum"}, {}])", 0.12},
        {R"("PERSISTENT_BUFFERS": ["sum"], "PASSES": [{"TARGET": "sum"}, {}])", 0.1},
        {R"("PERSISTENT_BUFFERS": {"sum": {"FLOAT": true}}, "PASSES": [{"TARGET": "sum"}, {}])",
         0.24},
    }));
    CAPTURE(header);
    const int last = header.find("}, {\"TARGET") != std::string::npos ? 2 : 1;
    const std::string color = fmt::format(
        "PASSINDEX < {} ? IMG_THIS_PIXEL(sum) + 0.6 : vec4(IMG_THIS_PIXEL(sum).rgb / 10.0, 1)",
        last);
    CHECK_THAT(drawn(isf(header, showing(color)), 3), is_all(grey(level)));
}

TEST_CASE("ISF's last pass is shown though it has a target, and has history only if it is read") {
    const Scratch scratch;
    const std::string header = R"("PASSES": [{"TARGET": "sum", "PERSISTENT": true}])";
    CHECK_THAT(drawn(isf(header, showing("IMG_THIS_PIXEL(sum) + vec4(0.2, 0, 0, 1)")), 2),
               is_all({0.6, 0, 0}));
    CHECK(compose(chain(isf(header, showing("vec4(TIME)")))).scene.graph.history_window() == 0);
}

TEST_CASE("an ISF pass is sized by a formula, whose inputs are constant") {
    const Scratch scratch;
    const std::string header = R"json(
        "INPUTS": [{"NAME": "share", "TYPE": "float", "DEFAULT": 0.5}],
        "PASSES": [{"TARGET": "small", "WIDTH": "floor ($WIDTH * $share)", "HEIGHT": "$HEIGHT/4"}, {}])json";
    const std::string code = showing(
        "PASSINDEX == 0 ? RENDERSIZE.xxxx / 10.0 "
        ": vec4(IMG_THIS_PIXEL(small).r, IMG_SIZE(small).y / 10.0, RENDERSIZE.y / 10.0, 1)");
    CHECK_THAT(drawn(isf(header, code)), is_all({0.4, 0.1, 0.6}));
    CHECK_THAT(drawn(isf(header, code, R"({"share": 0})")), is_all({0.1, 0.1, 0.6}));
    CHECK_THROWS_WITH(drawn(isf(header, code, R"({"share": "t"})")), has("is constant"));
}

TEST_CASE("ISF imports images from beside the shader") {
    const Scratch scratch;
    const Pixels stamp = confetti(kSize, 1);
    std::filesystem::create_directory("art");
    stamp.save_png("art/stamp.png");
    const std::string imported = GENERATE(R"({"stamp": {"PATH": "art/stamp.png"}})",
                                          R"([{"NAME": "stamp", "PATH": "art\\stamp.png"}])");
    CHECK_THAT(drawn(isf(R"("IMPORTED": )" + imported, showing("IMG_THIS_PIXEL(stamp)"))),
               MatchesImage(stamp));
}

TEST_CASE("an ISF vertex shader moves the quad and sets varyings") {
    const Scratch scratch;
    write_file("a.vs", R"(varying vec2 shifted;
        void main() {
            vv_vertShaderInit();
            shifted = isf_FragNormCoord + vec2(0, 1) / RENDERSIZE;
            gl_Position.x += 0.5;
        })");
    const Pixels picture = confetti(kSize);
    const Pixels expected = Pixels::of(
        kSize, [&](int x, int y) { return x < 2 ? kClear : picture.clamped_at(x - 2, y - 1); });
    CHECK_THAT(
        drawn(isf(kFilter, "in vec2 shifted;" + showing("IMG_NORM_PIXEL(inputImage, shifted)"))),
        MatchesImage(expected));
}

TEST_CASE("ISF code may overload built-in functions, and declare the host's uniforms again") {
    const Scratch scratch;
    const std::string code = R"(
        uniform float TIME;
        float sign(vec2 a, vec2 b, vec2 c) { return sign(a.x) * b.x * c.x; }
        void main() { gl_FragData[0] = vec4(sign(vec2(9), vec2(2), vec2(TIME)), 0, 0, 1); })";
    CHECK_THAT(drawn(isf("", code), 6), is_all({0.4, 0, 0}));
}

TEST_CASE("what is wrong with an ISF shader is named where it stands") {
    const Scratch scratch;
    const auto [header, message] = GENERATE(table<std::string, std::string>({
        {"\n\n", "a.fs:4: 'thing'"},
        {"\n\"INPUTS\" []", "a.fs:2:10:"},
        {R"("INPUTS": 3)", R"(a.fs:1:14: "INPUTS" must be a list)"},
        {R"("INPUTS": [{"NAME": "thing", "TYPE": "audioFFT"}])", "audio is not supported"},
        {R"("INPUTS": [{"NAME": "thing", "TYPE": "flaot"}])", R"(did you mean "float")"},
        {R"("INPUTS": [{"NAME": "two words", "TYPE": "float"}])", "a name that GLSL allows"},
        {R"("INPUTS": [{"NAME": "a", "TYPE": "float", "MIN": {}}])", R"("MIN" must be a number)"},
        {R"("IMPORTED": {"thing": {"PATH": "lost.png"}})", "lost.png"},
        {R"("PASSES": [{"TARGET": "thing", "WIDTH": "$WIDHT"}])", R"(did you mean "WIDTH")"},
        {R"("PASSES": [{"TARGET": "thing", "WIDTH": "t"}])", "may depend only on"},
        {R"("PASSES": [{"TARGET": "thing", "WIDTH": 1e12}])", "the limit is 16384"},
        {R"("PASSES": [)" + join(std::vector<std::string>(65, "{}"), ",") + "]", "limit of 64"},
    }));
    CHECK_THROWS_WITH(drawn(isf(header, showing("IMG_THIS_PIXEL(thing)"))), has(message));
}

}  // namespace retrofx::test
