#include <string>
#include <utility>

#include "cli/program.h"
#include "io/pending_file.h"

namespace retrofx::test {
namespace {

using namespace std::string_literals;

/// Gives a file as the input, and returns the message.
std::string refusal_of(const std::string& name, const std::string& kind) {
    const Finished finished = retrofx("render none -o out.png -i " + name);
    check_failure(finished, 2, kind);
    CHECK_THAT(finished.err, !has("damaged"));
    return finished.err;
}

/// The JSON object in a message, with FILE filled in.
std::string advised_json(const std::string& message, const std::string& name) {
    std::string json =
        message.substr(message.find('{'), message.rfind('}') - message.find('{') + 1);
    return json.replace(json.find("FILE"), 4, '"' + name + '"');
}

TEST_CASE_METHOD(Scratch, "a valid file of another kind is named by its content") {
    for (const auto& [bytes, kind] : {
             std::pair{"\xef\xbb\xbf"s + "1\r\n00:00:00,000 --> 00:00:01,000\r\nHi\r\n", "SubRip"},
             {"WEBVTT\n\n00:00.000 --> 00:01.000\nHi\n", "WebVTT"},
             {"<?xml version=\"1.0\"?>\n<tileset version=\"1.10\"/>", "Tiled tileset"},
             {"<?xml version=\"1.0\"?>\n<svg/>", "SVG"},
             {"<!DOCTYPE html>\n<html><svg/></html>", "web page"},
             {"\x80\0\0\0\xe0\xa5\1\0\x10\0\x10\0\x20\0"s + std::string(114, '\0'), "Aseprite"},
             {"Notes <!-- a comment --> in Markdown\n", "text file"},
             {"BMX notes for the devlog.\n", "text file"},
             {"\xff\xfeH\0i\0 \0t\0h\0e\0r\0e\0"s, "text file"},
             {R"({"effects": []})", "JSON file"},
             {"%PDF-1.7\n", "PDF"},
             {"PK\3\4\x14\0\0\0"s, "ZIP archive"},
             {"P6\n1 1\n255\nabc", "format ppm"},
             {"\1\2\3\4\5\6\7\x08 private data", "not an image, a video or audio"},
         }) {
        write_file("file", bytes);
        refusal_of("file", kind);
    }
}

TEST_CASE_METHOD(Scratch, "the advice for a file of another kind works") {
    const auto render = [](const std::string& keys) {
        write_file("preset.json", R"({"size": [32, 32], )" + keys + "}");
        succeed("render preset.json -o out.png");
    };
    write_file("demo", "{\"version\": 2, \"width\": 8, \"height\": 2}\n[0.1, \"o\", \"hi\"]\n");
    write_file("preset.json", R"({"source": {"type": "video", "path": "demo"}})");
    check_failure(retrofx("render preset.json -o out.png"), 2,
                  R"(it is a terminal recording; it can be a source, with no "type")");
    render(R"("source": {"path": "demo"})");

    write_file("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nHi\n");
    refusal_of("a.srt", "give it to --subtitles");
    succeed("render preset.json --subtitles a.srt -o out.png");

    write_file("a.gpl", "GIMP Palette\n0 0 0 black\n255 0 0 red\n");
    write_file("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    for (const auto& [name, kind] : {std::pair{"a.gpl", "palette"}, {"a.cube", "lookup table"}}) {
        render(R"("source": {"type": "color"}, "effects": [)" +
               advised_json(refusal_of(name, kind), name) + "]");
    }

    REQUIRE(run(R"sh(cp "$(fc-match -f '%{file}' 'DejaVu Sans')" a.ttf)sh").status == 0);
    CHECK_THAT(refusal_of("a.ttf", "TrueType font"), has(R"("font" of a "text")"));
    render(R"("source": {"type": "text", "text": "Hi", "font": "a.ttf"})");

    succeed("render preset.json -o sheet.json --duration 0.1");

    ffmpeg("-f lavfi -i sine=d=0.2 a.wav a.mp3");
    for (const std::string name : {"a.wav", "a.mp3"}) {
        CHECK_THAT(refusal_of(name, "it is audio"), has("--set audio=FILE"));
        succeed("render preset.json -o out.mkv --duration 0.1 --set audio=" + name);
    }
    check_failure(retrofx("render preset.json -o out.mkv --duration 0.1 --set audio=sheet.png"), 2,
                  "it is an image, and has no audio");

    ffmpeg("-f lavfi -i testsrc=s=32x32:d=0.2 -pix_fmt yuv420p a.h264");
    CHECK_THAT(refusal_of("a.h264", "H.264"), has("`ffmpeg -i FILE converted.mkv`"));
    ffmpeg("-i a.h264 converted.mkv");
    succeed("render none -i converted.mkv -o out.png");
}

}  // namespace
}  // namespace retrofx::test
