#include "io/pending_file.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {

TEST_CASE_METHOD(Scratch, "subtitles show as text does, and those that overlap are stacked") {
    write_file("a.srt", "1\n0:0:1,0 --> 0:0:3,0\nOne\n\n2\n0:0:2,0 --> 0:0:4,0\nTwo\n");
    const Flags flags{.sets = {"size=96x64", "fps=1", "duration=5"}};
    const std::vector<Pixels> frames = render_all(chain(R"({"path": "a.srt", "size": 16})"), flags);
    const auto as_text = [&](const std::string& text) {
        return MatchesImage(
            render(chain(R"({"type": "text", "size": 16, "vertical_align": "bottom", "text": ")" +
                         text + "\"}"),
                   0, flags));
    };
    CHECK_THAT(frames[0], MatchesImage(Pixels({96, 64}, kClear)));
    CHECK_THAT(frames[1], as_text("One"));
    CHECK_THAT(frames[2], as_text("One\\nTwo"));
    CHECK_THAT(frames[3], as_text("Two"));
    CHECK_THAT(frames[4], MatchesImage(frames[0]));
}

TEST_CASE_METHOD(
    Scratch, "the key subtitles is drawn over the effects, and a layer is drawn under later ones") {
    write_file("a.srt", "1\n0:0:0,0 --> 0:0:3,0\nOne\n");
    const std::string black = R"({"type": "grade", "brightness": -1})";
    const Flags flags{.sets = {"size=320x180"}};
    CHECK(render(chain(R"({"type": "color"})", R"({"type": "layer", "source": "a.srt"}, )" + black),
                 0, flags)
              .mean() == kBlack);
    const Flags over{.sets = {"size=320x180", "subtitles=a.srt"}};
    CHECK(render(chain(R"({"type": "color"})", black), 0, over).mean().r > 0);
}

}  // namespace retrofx::test
