#include "media/subtitles/subtitles.h"

#include <fmt/core.h>

#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

/// Lists the cues of a file as "START-END TEXT;".
std::string cues_in(const std::string& bytes) {
    write_file("a.srt", bytes);
    std::string listed;
    for (const media::Subtitle& each : media::read_subtitles("a.srt")) {
        listed += fmt::format("{}-{} {};", each.start, each.end, each.text);
    }
    return listed;
}

std::string as_utf16(std::u16string_view text) {
    return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

}  // namespace

TEST_CASE_METHOD(Scratch, "subtitles are the same however their file was saved or typed") {
    const std::string file = GENERATE(
        as<std::string>(),
        "1\n00:00:01,000 --> 00:00:02,500\nCafé\nopen\n\n2\n00:00:03,000 --> 00:00:04,000\n42\n",
        "\ufeff1\r\n00:00:01,000 --> 00:00:02,500\r\nCafé\r\nopen\r\n\r\n2\r\n00:00:03,000 --> "
        "00:00:04,000\r\n42",
        "\r1\r0:0:1.0 -> 0:0:2.5 \rCafé\ropen\r2\r0:0:3-->0:0:4\r42\r\r\r",
        "00:00:03,000 --> 00:00:04,000\n42\n\n00:00:01,000 --> "
        "00:00:02,500\n{\\an8}<i>Café</i>\n<b>open</b>\n",
        "WEBVTT\n\nNOTE not shown\n\nfirst\n00:01.000 --> 00:02.500 line:0\n<v "
        "Ann>Café\nopen\n\n00:03.000 --> 00:04.000\n42\n",
        as_utf16(u"\ufeff1\r\n0:00:01,000 --> 0:00:02,500\r\nCafé\r\nopen\r\n\r\n2\r\n0:00:03,000 "
                 u"--> 0:00:04,000\r\n42\r\n"));
    CHECK(cues_in(file) == "1-2.5 Café\nopen;3-4 42;");
}

TEST_CASE_METHOD(Scratch, "a subtitle's own symbols stay text") {
    CHECK(cues_in("1\n0:0:1,0 --> 0:0:2,0\nC:\\New {x} 1 < 2 ${a}\n") ==
          "1-2 C:\\New {x} 1 < 2 ${a};");
    CHECK(cues_in("WEBVTT\n\n00:01.000 --> 00:02.000\n{x} &amp; &lt;y&gt;\n") == "1-2 {x} & <y>;");
}

TEST_CASE_METHOD(Scratch, "a broken subtitle file is refused at its line") {
    const std::string first = "1\n00:00:01,000 --> 00:00:02,000\nOne\n\n2\n";
    CHECK_THROWS_WITH(cues_in(first + "00:00:0x,000 --> 00:00:04,000\nTwo\n"),
                      has("a.srt:6: these times cannot be read"));
    CHECK_THROWS_WITH(cues_in(first + "00:00:05,000 --> 00:00:04,000\nTwo\n"),
                      has("a.srt:6: this subtitle ends before"));
    CHECK_THROWS_WITH(cues_in(first + "Two\n"), has("a.srt:5: this has no times"));
    CHECK_THROWS_WITH(cues_in(first + "00:00:03,000 --> 00:00:04,000\nCaf\xe9\n"),
                      has("a.srt:7: this text is not UTF-8"));
    CHECK_THROWS_WITH(cues_in(""), has("has no subtitles"));
}

}  // namespace retrofx::test
