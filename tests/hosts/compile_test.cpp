#include "hosts/glsl/compile.h"

#include "support/render/scene.h"

namespace retrofx::test {
namespace {

using hosts::Compiled;
using hosts::Value;

json::Location line_of(const std::string& file, int line) {
    return {std::make_shared<json::Origin>(json::Origin{file, {}}), line};
}

Compiled compiled(const std::string& code) {
    hosts::SourceMap vertex(line_of("a.frag", 1));
    vertex.add_generated(R"(#version 330
        layout(location = 0) in vec2 corner;
        out vec2 uv;
        void main() { uv = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); })");
    hosts::SourceMap fragment(line_of("a.frag", 1));
    fragment.add_generated("#version 330\nin vec2 uv;\nout vec4 color;");
    fragment.add(code, line_of("a.frag", 10));
    return compile(vertex, fragment, hosts::Dialect::OpenGl);
}

Pixels drawn(const std::string& code, Size size, const Pixels& texture, Sampling sampling) {
    graph::Graph graph;
    const graph::ImageId image = graph.add_still(
        "image", std::make_shared<const Image>(texture.to_image()), graph::AlphaMode::Data);
    graph::Program program = compiled(code).bound(
        [](const Value& value) { return 0.1 * static_cast<double>(value.element + 1); },
        [&](const std::string&) {
            return graph::Texture{image, sampling};
        });
    const graph::ImageId result = graph.add({.size = size, .work = std::move(program)});
    return render_graph(std::move(graph), result, {0, 1}).front();
}

}  // namespace

TEST_CASE("tokens keep their lines, and leave comments out") {
    const hosts::Tokens tokens =
        hosts::tokens_of("a<<=1.5e-3f;// b\\\nc\n/* d\n*/#x \\\n0xe+\"e f\"", line_of("a", 1));
    std::string seen;
    for (const hosts::Token& token : tokens) {
        seen += (token.starts_line ? "|" : " ") + token.text + '@' +
                std::to_string(token.location.line);
    }
    CHECK(seen == R"(|a@1 <<=@1 1.5e-3f@1 ;@1|#@4 x@4 0xe@5 +@5 "e f"@5)");
    CHECK_THROWS_WITH(hosts::tokens_of("\n/* a", line_of("a", 1)), has("a:2: this comment"));
}

TEST_CASE("a program lists only the uniforms and samplers that main() can reach") {
    const Compiled program = compiled(R"(
        uniform float used, unused; uniform mat2 turn; uniform sampler2D seen, unseen;
        vec4 never() { return texture(unseen, vec2(unused)); }
        void main() { color = used * texture(seen, turn * uv); })");
    CHECK(program.samplers == std::vector<std::string>{"seen"});
    CHECK(program.values.size() == 3);
    CHECK(program.reads("turn"));
    CHECK_FALSE(program.reads("unused"));
}

TEST_CASE("a program's mistakes name the author's line, whatever #line says") {
    CHECK_THROWS_WITH(compiled("#line 500\n\nvoid main() { color = nowhere; }"),
                      has("a.frag:12: 'nowhere'"));
    CHECK_THROWS_WITH(compiled("uniform samplerCube sky;\n"
                               "void main() { color = texture(sky, vec3(uv, 1)); }"),
                      has(R"("sky" is a samplerCube)"));
    CHECK_THROWS_WITH(compiled("in float lost; void main() { color = vec4(lost); }"),
                      has(R"(no vertex shader sets the varying "lost")"));
}

TEST_CASE("arrays and matrices get their values in order, and variables start as zero") {
    // "values" and "texture0" are the executor's names too.
    const Pixels pixel = drawn(R"(uniform float values[2]; uniform mat3 texture0;
        void main() { float unset; color = vec4(values[1], texture0[2].x, unset, 1); })",
                               {1, 1}, Pixels({1, 1}), {});
    CHECK_THAT(pixel, MatchesImage(Pixels({1, 1}, {0.2, 0.3, 0, 1})));
}

TEST_CASE("each way of wrapping shows its own pixels beyond the edge") {
    const Pixels texture = confetti({3, 1});
    const auto check = [&](Wrap wrap, const std::vector<int>& columns) {
        const Pixels expected = Pixels::of({6, 1}, [&](int x, int) {
            return columns[x] < 0 ? kClear : texture.at(columns[x], 0);
        });
        CHECK_THAT(
            drawn("uniform sampler2D s; void main() { color = texture(s, uv * vec2(2, 1)); }",
                  {6, 1}, texture, {.wrap = wrap}),
            MatchesImage(expected, kExactly));
    };
    check(Wrap::Clamp, {0, 1, 2, 2, 2, 2});
    check(Wrap::Border, {0, 1, 2, -1, -1, -1});
    check(Wrap::Repeat, {0, 1, 2, 0, 1, 2});
    check(Wrap::Mirror, {0, 1, 2, 2, 1, 0});
}

TEST_CASE("a texture's last mipmap is its mean") {
    const Pixels texture = confetti({4, 4});
    CHECK_THAT(drawn("uniform sampler2D s; void main() { color = textureLod(s, uv, 2.0); }", {4, 4},
                     texture, {.has_mipmaps = true}),
               MatchesImage(Pixels({4, 4}, texture.mean()), {.worst = 2 * kStep}));
}

}  // namespace retrofx::test
