// Compares each built-in preset with a stored image, so that no look changes unseen. After a
// deliberate change, run scripts/renew-references and look at the images that it changed.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "media/read/image/still.h"
#include "preset/document.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

const fs::path kFolder = RETROFX_SOURCE_DIR "/tests/preset/reference_images";
constexpr Size kWhole{96, 60};
constexpr Size kDetail{60, 60};

/// Drivers round differently, which can flip a dithered pixel, so only the RMS error is limited.
constexpr Tolerance kTolerance{.worst = 1, .rms = 0.6 * kStep};

/// The second at which a preset shows the most.
double moment_of(const std::string& preset) {
    const std::map<std::string, double> moments{{"bridge", 3.4},  {"glitch", 0.667},
                                                {"monitor", 4.7}, {"showcase", 1.9},
                                                {"teaser", 4.8},  {"terminal", 11.3}};
    return moments.contains(preset) ? moments.at(preset) : 1;
}

/// The mean of the pixels that one pixel of a `kWhole` thumbnail covers.
Rgba box_mean(const Pixels& frame, int x, int y) {
    const auto edge = [&](int column, int row) {
        return Offset{column * frame.size().width / kWhole.width,
                      row * frame.size().height / kWhole.height};
    };
    const Offset from = edge(x, y);
    const Offset to = edge(x + 1, y + 1);
    return frame.cropped(from, {to.x - from.x, to.y - from.y}).mean();
}

/// A thumbnail of the frame, beside its centre at full size, where scanlines and dither show.
Pixels summary_of(const std::string& preset) {
    const double fps = compose(preset).fps.value();
    const Pixels frame = render(preset, std::llround(moment_of(preset) * fps));
    const Offset detail{(frame.size().width - kDetail.width) / 2 - kWhole.width,
                        (frame.size().height - kDetail.height) / 2};
    return Pixels::of({kWhole.width + kDetail.width, kWhole.height}, [&](int x, int y) {
        return x < kWhole.width ? box_mean(frame, x, y) : frame.at(detail.x + x, detail.y + y);
    });
}

}  // namespace

TEST_CASE("every built-in preset matches its reference image", "[reference]") {
    const bool renews = std::getenv("RETROFX_RENEW_REFERENCES") != nullptr;
    std::vector<std::string> files;
    for (const std::string& preset : preset::builtin_names()) {
        CAPTURE(preset);
        const fs::path file = kFolder / files.emplace_back(preset + ".png");
        const Pixels drawn = summary_of(preset);
        if (renews) drawn.save_png(file);
        CHECK_THAT(drawn, MatchesImage(Pixels(media::read_still(file)), kTolerance));
    }
    std::ranges::sort(files);
    CHECK(list_folder(kFolder) == files);
}

}  // namespace retrofx::test
