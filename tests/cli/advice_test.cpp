// Each test takes the advice out of a message, follows it, and checks that the fault is gone.

#include <regex>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

/// What the one group of `pattern` matches in the message.
std::string advice_in(const std::string& message, const std::string& pattern) {
    std::smatch match;
    CAPTURE(message, pattern);
    REQUIRE(std::regex_search(message, match, std::regex(pattern)));
    return match[1];
}

std::string error_of(const std::string& arguments) {
    const Finished finished = retrofx(arguments);
    CAPTURE(arguments);
    REQUIRE(finished.status != 0);
    return finished.err;
}

std::string messages_of(const std::string& arguments) {
    const Finished finished = retrofx(arguments + " -q");
    CAPTURE(arguments, finished.err);
    REQUIRE(finished.status == 0);
    return finished.err;
}

void write_plain_preset() {
    write_file("p.json", R"({"source": {"type": "color"}, "size": [64, 36], "fps": 10})");
}

}  // namespace

TEST_CASE("each size that a warning advises shows the detail, and one row less does not") {
    const Scratch scratch;
    const std::string effect = GENERATE(
        R"({"type": "crt"})", R"({"type": "scanlines"})", R"({"type": "scanlines", "speed": 1})",
        R"({"type": "scanlines", "spacing": 1.7})", R"({"type": "lcd"})", R"({"type": "dither"})",
        R"({"type": "halftone", "spacing": 2})", R"({"type": "ascii", "size": 4})");
    write_file("p.json",
               R"({"source": {"type": "color"}, "size": [160, 90], "effects": [)" + effect + "]}");
    const std::string render = "render p.json -o a.png --size ";
    const std::string warning = messages_of(render + "x45");
    CAPTURE(effect, warning);
    for (const char* pattern : {R"(--size x(\d+))", R"(x(\d+) or larger)"}) {
        const int height = std::stoi(advice_in(warning, pattern));
        CHECK(messages_of(fmt::format("{}x{}", render, height)).empty());
        CHECK_THAT(messages_of(fmt::format("{}x{}", render, height - 1)), has("too fine"));
    }
}

TEST_CASE("the advised size allows for bars, layers and crops") {
    const Scratch scratch;
    const auto [keys, size] = GENERATE(table<std::string, std::string>({
        {R"("source": "builtin:harbor.png", "size": [300, 300], "effects": [{"type": "crt"}])",
         "x200"},
        {R"("source": "builtin:harbor.png", "effects": [{"type": "crt"}])", "200x300"},
        {R"("source": "builtin:harbor.png", "effects": [{"type": "crt"}])", "400x100"},
        {R"("source": "builtin:harbor.png", "effects": [{"type": "scanlines"},
            {"type": "crop", "right": 160, "bottom": 100}])",
         "x100"},
        {R"("source": {"type": "color"}, "size": [200, 100], "effects": [{"type": "layer",
            "size": [50, 25], "source": {"type": "color"}, "effects": [{"type": "scanlines"}]}])",
         "x100"},
    }));
    write_file("p.json", '{' + keys + '}');
    const std::string render = "render p.json -o a.png --size ";
    const std::string warning = messages_of(render + size);
    CAPTURE(keys, size, warning);
    for (const char* pattern : {R"(--size (\d*x\d+))", R"((\d*x\d+) or larger)"}) {
        CHECK(messages_of(render + advice_in(warning, pattern)).empty());
    }
}

TEST_CASE("a flag that an error or a warning advises mends it") {
    const Scratch scratch;
    write_plain_preset();
    struct Case {
        const char* kept;      ///< The flags that stay.
        const char* replaced;  ///< Those that the advice takes the place of.
        const char* pattern;
    };
    const Case cases[] = {
        {"-o a.mp4 --for x", "--duration 0.2", R"((--duration [\d.]+))"},
        {"-o a.mp4 --for x --fps 30000/1001", "--duration 0.2", R"((--duration [\d.]+))"},
        {"-o a.mp4 --for x --duration 1", "--size 32x18", R"((--size \w+))"},
        {"-o a.mp4 --for x --duration 1", "--size 400x40", R"((--size \w+))"},
        {"-o a.mp4 --for x --duration 1", "--size 10x41", R"((--size \w+))"},
        {"-o a.mp4 --for x --duration 1", "--size 2001x100", R"((--size \w+))"},
        {"-o a.mp4 --for steam", "--duration 13", R"((--duration [\d.]+))"},
        {"-o a.mp4 --for steam", "--duration 13", R"((--trim [\d.:]+))"},
        {"-o a.gif --for x", "--duration 40", R"((--duration [\d.]+))"},
        {"-o a.mp4", "--max-size 100B", R"((--max-size \w+))"},
        {"-o a.gif", "--max-size 20B", R"((--max-size \w+))"},
        {"-o a.mp4 --duration 0.1", "--fps 120", R"((--fps \d+))"},
        {"-o a.mp4", "--set output.crf=0", nullptr},
    };
    for (const auto& [kept, replaced, pattern] : cases) {
        const std::string render = fmt::format("render p.json {} ", kept);
        const std::string message = retrofx(render + replaced + " -q").err;
        CAPTURE(kept, replaced, message);
        const std::string advice = pattern != nullptr
                                       ? advice_in(message, pattern)
                                       : "--set output.crf=" + advice_in(message, R"(; crf (\d+))");
        // The smallest file that there is may well look poor.
        CHECK_THAT(messages_of(render + advice), !has("warning") || has("is smeared"));
    }
}

TEST_CASE("a name that an error advises is accepted") {
    const Scratch scratch;
    struct Case {
        const char* command;  ///< With {} for the name.
        const char* mistake;
        const char* pattern;
    };
    const char* meant = R"re(did you mean "([^"]+)")re";
    const Case cases[] = {
        {"render {} --size 64x -o a.png", "glich", meant},
        {"render crt --size 64x -o a.png --set {}=0.5", "strength", meant},
        {"render crt --size 64x -o a.png --set crt.{}=0.5", "scan", meant},
        {"render crt --size 64x -o a.png --set {}", "crt=1", R"(as in (\S+))"},
        {"render glitch --size 64x -o a.png --set {}=0", "layer.opacity", R"(as in ([^,]+),)"},
        {"render crt --size 64x -o a.png --set source.type={}", "image", R"re(the type "(\w+)")re"},
        {"render crt --size 64x -o a.png --for {}", "gihtub", meant},
        {"render crt {} 64x -o a.png", "--sise", meant},
        {"describe {}", "vignet", meant},
    };
    for (const auto& [command, mistake, pattern] : cases) {
        const std::string error = error_of(fmt::format(fmt::runtime(command), mistake));
        succeed(fmt::format(fmt::runtime(command), advice_in(error, pattern)));
    }
    CHECK_THAT(error_of("render crt --set bloom.radius=2 -o a.png"), !has("did you mean"));
}

TEST_CASE("a command that an error advises runs") {
    const Scratch scratch;
    write_plain_preset();
    succeed("render p.json --frames :5 -o a.mkv");
    succeed("render p.json --frames 5: -o b.mkv");
    const std::string to_gif =
        advice_in(error_of("join a.mkv b.mkv -o a.gif"), "run: retrofx (.*)OUT");
    succeed("join a.mkv b.mkv -o whole.mkv");
    succeed(to_gif + "a.gif");
    succeed(advice_in(error_of("render whole.mkv -o a.png"), "as in: retrofx (.*)FILE") +
            "whole.mkv -o a.png");
}

TEST_CASE("a value that a var puts out of range is blamed on whatever set the var") {
    const Scratch scratch;
    write_file("p.json",
               R"({"source": {"type": "color"}, "vars": {"s": 1, "twice": "2 * s"}, "effects": [
        {"type": "preset", "name": "crt", "vars": {"strength": "s"}},
        {"type": "vignette", "strength": "twice / 4"}]})");
    write_file("q.json", R"({"source": {"type": "color"}, "effects": [
        {"type": "preset", "name": "crt", "vars": {"strength": 1.5}}]})");
    write_file("set.json", R"({"jobs": [
        {"preset": "crt", "output": "a.png", "set": {"vars.strength": 1.5}}]})");
    write_file("matrix.json", R"({"jobs": [
        {"preset": "crt", "output": "a.png", "matrix": {"vars.strength": [1.5]}}]})");
    const std::pair<const char*, const char*> cases[] = {
        {"render crt -o a.png --set vars.strength=1.5",
         "error: --set vars.strength=1.5: crt.scanlines"},
        {"render crt -o a.png --set vars.rows=t", "error: --set vars.rows: "},
        {"render p.json -o a.png --set vars.s=1.5", "error: --set vars.s=1.5: crt.scanlines"},
        {"render p.json -o a.png --set vars.twice=40", "error: --set vars.twice=40: p.json:3:"},
        {"render q.json -o a.png", "error: q.json:2:64: vars.strength=1.5: crt.scanlines"},
        {"sheet crt -o a.png --vary vars.strength=1.5,1", "error: --vary vars.strength=1.5: "},
        {"batch set.json", "set.json:2:9: --set vars.strength=1.5: "},
        {"batch matrix.json", "matrix.json:2:9: --set vars.strength=1.5: "},
        {"render glitch -o a.png --fps 0.1", "error: --fps 0.1: "},
        {"render crt -o a.png --set source.type=image", "error: --set source.type=image: "},
    };
    for (const auto& [command, start] : cases) {
        CHECK_THAT(error_of(command), has(start) && !has("builtin:crt") && !has("builtin:glitch"));
    }
}

TEST_CASE("replacing the source brings no warning of the chains that it showed") {
    const Scratch scratch;
    write_file("p.json",
               R"({"size": [64, 36], "source": {"type": "chain", "name": "outer"}, "chains": {
        "inner": {"source": {"type": "color"}},
        "outer": {"source": {"type": "chain", "name": "inner"}},
        "forgotten": {"source": {"type": "color"}}}})");
    for (const char* flag : {"-i builtin:harbor.png", "--set source=builtin:harbor.png"}) {
        CHECK_THAT(messages_of(fmt::format("render p.json -o a.png {}", flag)),
                   has("forgotten") && !has("inner") && !has("outer"));
        CHECK(messages_of(fmt::format("render glitch -o a.png {}", flag)).empty());
    }
}

}  // namespace retrofx::test
