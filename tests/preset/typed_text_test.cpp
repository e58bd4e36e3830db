#include "io/pending_file.h"
#include "support/catch.h"
#include "support/render/matches_image.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// A kind of text file, and the keys of a preset that read it.
struct Sample {
    std::string name;
    std::string comment;  ///< How one starts.
    std::vector<std::string> lines;
    std::string keys;
};

std::vector<Sample> samples() {
    const std::string picture = R"("source": {"type": "test_card"}, "effects": )";
    const auto palette = [&](const std::string& name) {
        return picture + R"([{"type": "palette", "colors": ")" + name + R"("}])";
    };
    return {
        {"look.preset",
         "//",
         {R"({"effects": [)", R"({"type": "vignette", "strength": 1},)", "],}"},
         picture + R"([{"type": "preset", "path": "look.preset"}])"},
        {"talk.json",
         "//",
         {R"({"entries": [)", R"({"all": ["hi"], "reply": "YES"},)", "]}"},
         R"("source": {"type": "terminal", "cols": 8, "rows": 3, "dialogue": "talk.json",
                       "speed": 100, "script": [{"ask": "hi"}]})"},
        {"a.hex", ";", {"ff8800", "102030"}, palette("a.hex")},
        {"a.gpl", "#", {"GIMP Palette", "255 136 0 Orange", "16 32 48"}, palette("a.gpl")},
        {"a.pal", "#", {"JASC-PAL", "0100", "2", "255 136 0", "16 32 48"}, palette("a.pal")},
        {"a.cube",
         "#",
         {"LUT_1D_SIZE 2", "1 0 0.5", "0 1 0.5"},
         picture + R"([{"type": "lut", "path": "a.cube"}])"},
    };
}

std::string joined(const std::vector<std::string>& lines, const std::string& line_end) {
    std::string text;
    for (const std::string& line : lines) text += line + line_end;
    return text;
}

std::string as_utf16(const std::string& ascii, bool is_big_endian) {
    std::string bytes;
    for (const char each : ascii)
        bytes += is_big_endian ? std::string{'\0', each} : std::string{each, '\0'};
    return bytes;
}

std::string preset_of(const std::string& keys) {
    return R"({"size": [32, 18], "fps": 2, "duration": 1, )" + keys + '}';
}

Pixels last_frame(const std::string& keys) {
    const preset::Composition composition = compose(preset_of(keys));
    return render_graph(composition.scene.graph, composition.picture, {1, 2}).front();
}

}  // namespace

TEST_CASE_METHOD(Scratch,
                 "a byte order mark, any line end, comments and blank lines change nothing") {
    for (const auto& [name, comment, lines, keys] : samples()) {
        write_file(name, joined(lines, "\n"));
        const Pixels clean = last_frame(keys);
        const std::string remark = "\r\n\r\n " + comment + " it's “mine”\r\n";
        for (const std::string& typed :
             {"\xef\xbb\xbf" + joined(lines, remark), joined(lines, '\r' + comment + " note\r")}) {
            CAPTURE(name, typed);
            write_file(name, typed);
            CHECK_THAT(last_frame(keys), MatchesImage(clean));
        }
    }
}

TEST_CASE_METHOD(Scratch, "UTF-16 is named as the cause, with a byte order mark or without") {
    for (const auto& [name, comment, lines, keys] : samples()) {
        const std::string little = as_utf16(joined(lines, "\r\n"), false);
        const std::string big = as_utf16(joined(lines, "\r\n"), true);
        for (const std::string& bytes : {"\xff\xfe" + little, "\xfe\xff" + big, little, big}) {
            write_file(name, bytes);
            CHECK_THROWS_WITH(compose(preset_of(keys)), has(name + ":1:") && has("is UTF-16"));
        }
    }
}

TEST_CASE_METHOD(Scratch, "a backslash in a path is named, even where it makes a valid escape") {
    const std::pair<const char*, const char*> paths[] = {
        {R"(shots\new.ttf)", R"("shots\new.ttf")"},
        {R"(art\tiles\boss.ttf)", R"("art\tiles\boss.ttf")"},
        {R"(a\\b.ttf)", R"("a\b.ttf")"}};
    for (const auto& [typed, shown] : paths) {
        for (const std::string key : {R"("source": {"type": "image", "path": ")",
                                      R"("source": {"type": "text", "text": "A", "font": ")"}) {
            CHECK_THROWS_WITH(compose(preset_of(key + typed + "\"}")),
                              has(std::string(shown) + " has a backslash"));
        }
    }
    confetti({4, 4}).save_png("a\\b.png");
    CHECK_NOTHROW(compose(R"({"source": "a\\b.png"})"));
}

TEST_CASE("a no-break space is drawn as a space") {
    const auto title = [](const std::string& text) {
        return last_frame(R"("source": {"type": "text", "size": 8, "text": ")" + text + "\"}");
    };
    CHECK_THAT(title("A\u00a0B"), MatchesImage(title("A B")));
}

}  // namespace retrofx::test
