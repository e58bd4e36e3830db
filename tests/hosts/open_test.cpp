// Detecting a file's format, finding the files that it names, and the errors that formats share.

#include "hosts/open.h"

#include "hosts/files.h"
#include "io/pending_file.h"
#include "io/root.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

const std::string kMainImage = "void mainImage(out vec4 o, vec2 c) {";

hosts::Shader opened(const std::string& path, const std::string& text) {
    write_file(path, text);
    return hosts::open({.path = path});
}

std::string sum_of(int terms) {
    std::string sum = "c.x";
    for (int i = 1; i < terms; ++i) sum += " + c.x";
    return sum;
}

}  // namespace

TEST_CASE_METHOD(Scratch, "a shader's header is its first comment that starts with a brace") {
    const std::string notes = "// /*{ old }*/\n/* [MIT] *//* me */\n";
    const std::string main = "void main() { gl_FragColor = vec4(1); }";
    CHECK(opened("a.frag", notes + R"(/*{"DESCRIPTION": "a"}*/)" + main).description == "a");
    CHECK(opened("a.glsl", notes + kMainImage + "}" + main).format == "Shadertoy shader");
    CHECK(opened("a.glsl", notes + R"(/* {"description": "b"} */
        vec4 shade(vec2 uv, Params p) { return vec4(1); })")
              .description == "b");
}

TEST_CASE_METHOD(Scratch, "a shader's companion file gets an error that says what to use instead") {
    const auto [path, advice] = GENERATE(table<std::string, std::string>({
        {"a.glslp", ".slangp"},
        {"a.CGP", ".slangp"},
        {"a.vs", ".fs file"},
        {"a.gdshaderinc", "that includes it"},
        {"a.res", ".tres"},
        {"a.material", ".tres"},
        {"a.scn", ".tscn"},
    }));
    CHECK_THROWS_WITH(opened(path, "RSRC"), has(path + ": ") && has(advice));
    CHECK(hosts::is_shader(path));
}

TEST_CASE_METHOD(Scratch, "common mistakes in a shader have a line and a whole sentence") {
    const std::string slang =
        "#version 450\n#pragma stage vertex\nvoid main() {}\n#pragma stage fragment\n";
    const auto [path, text, message] = GENERATE_COPY(table<std::string, std::string, std::string>({
        {"a.glsl", kMainImage + "\nif (c.x > 1.0) {\no = vec4(1);",
         R"(a.glsl:2: this "{" is never closed)"},
        {"a.glsl", "#if 0\n(\n#endif\nvoid f() {\n" + kMainImage + "}", R"(a.glsl:4: this "{")"},
        {"a.glsl", "#if 0\n(\n#endif\n" + kMainImage + "o = + ; }", "a.glsl:4: syntax error"},
        {"a.glsl", kMainImage + "\no = vec4(1; }", R"(a.glsl:2: this "(")"},
        {"a.glsl", kMainImage + "}\nfloat x =", "a.glsl:2: the code ends here"},
        {"a.glsl", "\nvec4 shade(vec2 uv, Params p) {\nreturn vec4(1);", R"(a.glsl:2: this "{")"},
        {"a.fs", "/*{}*/\nvoid main() {\ngl_FragColor = vec4(1);", R"(a.fs:2: this "{")"},
        {"a.slang", slang + "void main() {\nfloat x", R"(a.slang:5: this "{")"},
        {"a.json", R"({"renderpass": [{"code": "\n)" + kMainImage + R"("}]})",
         R"(a.json (Image):2: this "{")"},
        {"a.glsl", "\nfloat f();\n" + kMainImage + "o.r = f(); }",
         R"(a.glsl:2: "f" is not defined)"},
        {"a.glsl", "\nvoid mainImage(out vec3 o, vec2 c) {}",
         R"(a.glsl:2: "mainImage" is not defined)"},
        {"a.gdshader",
         "shader_type canvas_item;\nfloat f() { return f(); }\nvoid fragment() { COLOR.r = f(); }",
         R"(a.gdshader:2: "f" calls itself)"},
    }));
    CAPTURE(text);
    CHECK_THROWS_WITH(opened(path, text), has(message));
}

TEST_CASE_METHOD(Scratch, "an expression too deep for the compiler is refused, also from macros") {
    const auto showing = [](const std::string& red) {
        return kMainImage + "\no.r = " + red + "; }";
    };
    CHECK_NOTHROW(opened("a.glsl", showing(sum_of(1900))));
    CHECK_THROWS_WITH(opened("a.glsl", showing(sum_of(20000))),
                      has("a.glsl:2: ") && has("limit of 2000"));
    CHECK_THROWS_WITH(opened("a.glsl", "#define S " + sum_of(900) + '\n' + showing("S + S + S")),
                      has("a.glsl:3: ") && has("limit of 2000"));
}

TEST_CASE_METHOD(Scratch, "depth adds up through brackets and chains, and not along lists") {
    const auto times = [](int count, const std::string& text) {
        std::string all;
        while (count-- > 0) all += text;
        return all;
    };
    const auto running = [](const std::string& code) { return kMainImage + '\n' + code + "; }"; };
    for (const std::string& code :
         {"o.r = (" + sum_of(1500) + ") + " + sum_of(1500), "o.r = o" + times(20000, ".r"),
          "if (" + times(20000, "o.r++, ") + "true) o.g = 1."}) {
        CHECK_THROWS_WITH(opened("a.glsl", running(code)), has("a.glsl:2: ") && has("limit of"));
    }
    CHECK_NOTHROW(opened("a.glsl", running(times(2500, "o.r += 1.;"))));
    CHECK_NOTHROW(opened("a.glsl", running("o.r = float[](" + times(2500, "-1., ") + "0.)[1]")));
}

TEST_CASE_METHOD(Scratch, "a uniform that nothing sets is named with its file") {
    CHECK_THAT(
        opened("a.fs", "/*{}*/ uniform vec4 u; void main() { gl_FragColor = u; }").warnings.at(0),
        has("a.fs: nothing"));
    CHECK_THAT(opened("a.glsl", "uniform vec4 u;" + kMainImage + "o = u; }").warnings.at(0),
               has("a.glsl: nothing"));
}

TEST_CASE_METHOD(Scratch,
                 "a file is found in any letter case, but not by listing outside the root") {
    for (const char* path : {"in/Art/b.png", "in/Art/B.png", "in/Art/b.PNG"}) write_file(path, "");
    CHECK(hosts::Files::find("", "IN/art/b.png") == "in/Art/b.png");
    CHECK(hosts::Files::find("in", "art/B.PNG") == "in/Art/B.png");
    CHECK_FALSE(hosts::Files::find("in", "art"));
    CHECK(opened("in/a.fs", R"(/*{"IMPORTED": {"b": {"PATH": "ART/b.png"}}}*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(b); })")
              .samplers.at(0)
              .file == "in/Art/b.png");

    const Root root("in");
    CHECK(hosts::Files::find("", "in/art/b.png") == "in/Art/b.png");
    CHECK_FALSE(hosts::Files::find("in", "../IN/Art/b.png"));
}

}  // namespace retrofx::test
