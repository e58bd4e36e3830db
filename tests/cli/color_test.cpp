#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "cli/program.h"
#include "io/pending_file.h"
#include "support/png_chunks.h"

namespace retrofx::test {
namespace {

/// The largest difference of the first pixel, as FFmpeg reads it, from a colour.
int distance(const std::string& input, const std::array<int, 3>& color) {
    const std::string pixels = ffmpeg(
        input + " -sws_flags accurate_rnd+full_chroma_int -frames 1 -f rawvideo -pix_fmt rgb24 -");
    int worst = 0;
    for (std::size_t c = 0; c < color.size(); ++c) {
        worst = std::max(worst, std::abs(static_cast<unsigned char>(pixels.at(c)) - color[c]));
    }
    return worst;
}

/// plain.png is (200, 80, 60), and tagged.png has the same values and these chunks.
void write_images(const std::string& chunks) {
    ffmpeg("-f lavfi -i color=0xc8503c:s=8x8,format=rgb24 -frames 1 plain.png");
    write_file("tagged.png", with_chunks(read_file("plain.png"), chunks));
}

TEST_CASE_METHOD(Scratch, "every output reads back with its colour, small or large") {
    for (const std::string size : {"32x32", "1280x32"}) {
        write_file("flat.json", R"({"source": {"type": "color", "color": "#1ec828"}, "fps": 10,
                                    "duration": 0.2, "size": ")" +
                                    size + "\"}");
        const std::array<std::string, 9> names{"a.y4m", "a.mp4",  "a.webm", "a.mov", "a.mkv",
                                               "a.gif", "a.apng", "a.png",  "a.webp"};
        std::string outputs;
        for (const std::string& name : names) outputs += " -o " + name;
        succeed("render flat.json" + outputs);
        for (const std::string& name : names) {
            CAPTURE(size, name);
            succeed("render none -i " + name + " -o back.png");
            CHECK(distance("-i back.png", {30, 200, 40}) <= 3);
            if (name == "a.webp") continue;  // FFmpeg reads no animated WebP.
            const std::string matrix = name == "a.y4m" ? " -vf setparams=colorspace=bt709" : "";
            CHECK(distance("-i " + name + matrix, {30, 200, 40}) <= 3);
        }
    }
}

TEST_CASE_METHOD(Scratch, "an image that is shown is converted by its profile") {
    write_images(iccp_chunk(display_p3_icc()));
    for (const std::string input : {"tagged.png", "'tag*.png'"}) {
        succeed("render none -i " + input + " -o out.png");
        CHECK(distance("-i out.png", {216, 69, 50}) <= 1);
    }
}

TEST_CASE_METHOD(Scratch, "the advice for a broken profile works") {
    write_images(iccp_chunk("broken"));
    check_failure(retrofx("render none -i tagged.png -o out.png"), 2,
                  R"("color_profile": "ignore")");
    succeed("render none -i tagged.png -o out.png --set source.color_profile=ignore");
    CHECK(distance("-i out.png", {200, 80, 60}) == 0);
}

TEST_CASE_METHOD(Scratch, "an image that is data keeps its values") {
    write_images(png_chunk("gAMA", big_endian(100000)));
    write_file("show.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
                                   color = texture(iChannel0, vec2(0.5)); })");
    const std::string grey = R"("size": [8, 8], "source": {"type": "color", "color": "gray"}, )";
    const std::string monitor = R"("effects": [{"type": "monitor"}])";
    for (
        const std::string& keys : {
            R"("source": "${file}", )" + monitor,
            R"("chains": {"a": {"source": "${file}"}}, "source": {"type": "chain", "name": "a"}, )" +
                monitor,
            std::string(
                R"("source": "${file}", "effects": [{"type": "preset", "name": "monitor"}])"),
            grey + R"("effects": [{"type": "monitor", "still": {"mask": "${file}"}}])",
            grey + R"("effects": [{"type": "layer", "source": {"type": "color", "color": "red"},
                                    "mask": "${file}"}])",
            grey + R"("effects": [{"type": "palette", "colors": "${file}"}])",
            grey + R"("effects": [{"type": "shader", "path": "show.glsl",
                                    "params": {"iChannel0": "${file}"}}])",
        }) {
        CAPTURE(keys);
        write_file("preset.json", R"({"vars": {"file": "plain.png"}, )" + keys + "}");
        succeed("render preset.json -o expected.png");
        succeed("render preset.json -o out.png --set vars.file=tagged.png");
        CHECK((read_file("out.png") == read_file("expected.png")));
    }
}

}  // namespace
}  // namespace retrofx::test
