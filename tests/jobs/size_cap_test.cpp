#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "jobs/size_cap/fit_report.h"
#include "jobs/size_cap/recording.h"
#include "jobs/size_cap/sampling.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

using namespace jobs::size_cap;

const media::Format* format_named(const std::string& extension) {
    return media::parse_output("a." + extension).format;
}

/// A made-up clip, whose bytes follow a formula that the search does not know.
struct Clip {
    Constraints constraints{.format = format_named("gif"),
                            .asked = {.size = {1920, 1080}},
                            .grid = {1920, 1080},
                            .fps = {60},
                            .frames = {0, 600}};
    double plain = 100e6;
    double area_power = 0.9;
    double rate_power = 0.7;
    double quality_power = 0.9;  ///< Over the codec's typical curve.
    double sample_error = 1.1;
    double audio_kbps = 0;
    int min_height_for_detail = 0;
    std::function<double(const Candidate&)> bend = [](const Candidate&) { return 1.0; };

    double area_share(Size size) const {
        return static_cast<double>(size.area()) /
               static_cast<double>(constraints.asked.size.area());
    }

    double picture(const Candidate& candidate) const {
        return bend(candidate) * plain * std::pow(area_share(candidate.size), area_power) /
               std::pow(candidate.stride, rate_power) *
               std::exp2(quality_power * constraints.codec_model().doublings(
                                             constraints.asked.quality, candidate.quality));
    }

    std::int64_t audio(std::optional<int> kbps) const {
        const double rate = std::min<double>(audio_kbps, kbps.value_or(1000));
        return std::llround(rate * 125 * constraints.seconds_at(1));
    }

    SearchResult fit(std::optional<std::int64_t> cap) {
        constraints.limits.bytes = cap;
        Probes probes{
            .whole = [&](const Candidate& c,
                         bool) { return std::llround(picture(c)) + audio(c.audio_kbps); },
            .sample = [&](const Candidate& c) { return sample_error * picture(c); },
            .shows_detail = [&](Size size) { return size.height >= min_height_for_detail; }};
        if (audio_kbps > 0) probes.audio = [&](std::optional<int> kbps) { return audio(kbps); };
        return search(constraints, probes);
    }

    double fps(const SearchResult& found) const {
        return constraints.fps_at(found.candidate.stride).value();
    }

    /// In plain renders, if a third of one does not shrink with the image, and half is encoding.
    double cost(const SearchResult& found) const {
        double sum = 0;
        Candidate drawn;
        for (const auto& [candidate, extent, bytes] : found.trials) {
            double share = 0.25;
            if (extent == Extent::Whole) {
                share =
                    candidate.has_frames_of(drawn) && is_recordable(constraints, drawn) ? 0.5 : 1;
                drawn = candidate;
            }
            sum += share * (1 + 2 * area_share(candidate.size)) / 3 / candidate.stride;
        }
        return sum;
    }

    std::string warnings(const SearchResult& found) const {
        std::string all;
        for (const std::string& each : FitReport{constraints, found}.warnings("a"))
            all += each + '\n';
        return all;
    }
};

void check_filled(const SearchResult& found, double cap) {
    CHECK(found.fits);
    CHECK(static_cast<double>(found.bytes) <= cap);
    CHECK(static_cast<double>(found.bytes) >= 0.8 * cap);
}

}  // namespace

TEST_CASE("a cap is met and used in about three renders, however the bytes fall") {
    Clip clip;
    const std::string format = GENERATE("gif", "webp", "mp4");
    clip.constraints.format = format_named(format);
    clip.constraints.frames.end = GENERATE(30, 600);
    clip.area_power = GENERATE(0.6, 1.05);
    clip.rate_power = GENERATE(0.2, 1.0);
    clip.quality_power = GENERATE(0.55, 1.4);
    clip.sample_error = GENERATE(0.8, 1.3);
    for (const double cap : {95e6, 70e6, 33e6, 10e6, 2e6}) {
        CAPTURE(format, clip.constraints.frames.end, clip.area_power, clip.rate_power,
                clip.quality_power, clip.sample_error, cap);
        const SearchResult found = clip.fit(std::llround(cap));
        check_filled(found, cap);
        CHECK(clip.cost(found) < 3.6);
    }
}

TEST_CASE("a short GIF far over its cap takes one small sample, and is drawn once") {
    Clip clip;
    clip.constraints.asked.size = {960, 540};
    clip.constraints.fps = {30};
    clip.constraints.frames.end = 120;
    clip.plain = GENERATE(8e6, 12e6, 20e6);
    clip.sample_error = GENERATE(0.85, 1.0, 1.2);
    CAPTURE(clip.plain, clip.sample_error);
    const SearchResult found = clip.fit(3'000'000);
    check_filled(found, 3e6);
    REQUIRE(found.count(Extent::Sample) == 1);
    CHECK(found.trials.front().candidate.size.width <= 640);
    CHECK(found.count(Extent::Whole) <= 2);
    CHECK(found.trials.at(1).candidate.has_frames_of(found.candidate));
}

TEST_CASE("a recording returns its frames as often as asked, with their repeats") {
    const auto plane = GENERATE(&media::Frame::rgba, &media::Frame::yuv420);
    std::vector<media::Frame> frames;
    for (const int level : {10, 20, 30}) {
        const auto image = std::make_shared<Image>(Size{3, 5});
        std::ranges::fill(image->bytes(), level);
        frames.emplace_back().*plane = image;
    }
    frames.insert(frames.begin() + 1, frames[1]);
    Recording recording;
    for (const media::Frame& frame : frames) recording.add(frame);
    REQUIRE(recording.is_complete());

    for (int turn = 0; turn < 2; ++turn) {
        recording.rewind();
        std::vector<ImagePtr> read;
        for (const media::Frame& frame : frames) {
            read.push_back(recording.next().*plane);
            CHECK(std::ranges::equal(read.back()->bytes(), (frame.*plane)->bytes()));
        }
        CHECK(read[1] == read[2]);
    }
}

TEST_CASE("what fits as it was asked is left alone") {
    Clip clip;
    clip.sample_error = GENERATE(0.8, 1.1, 1.2);
    for (const std::int64_t cap : {103'000'000LL, 150'000'000LL, 9'000'000'000LL}) {
        CAPTURE(clip.sample_error, cap);
        const SearchResult found = clip.fit(cap);
        CHECK(found.candidate == clip.constraints.asked);
        CHECK(found.count(Extent::Whole) <= (cap < 150'000'000 ? 2 : 1));
    }
    CHECK(clip.fit(9'000'000'000).trials.size() == 1);
}

TEST_CASE("the image shrinks before it smears or stutters") {
    Clip clip;
    int last_width = 1920;
    for (const double cap : {30e6, 10e6, 3e6, 1e6, 0.5e6}) {
        CAPTURE(cap);
        const SearchResult found = clip.fit(std::llround(cap));
        CHECK(found.candidate.quality >= 40);
        CHECK(clip.fps(found) >= 15);
        CHECK(found.candidate.size.width <= last_width);
        CHECK(found.candidate.size.width / 16.0 ==
              Approx(found.candidate.size.height / 9.0).margin(0.06));
        CHECK(clip.warnings(found).empty());
        last_width = found.candidate.size.width;
    }
    CHECK(last_width < 480);
}

TEST_CASE("a format with no quality, or whose quality does nothing, is fitted by size and rate") {
    Clip clip;
    clip.constraints.format = format_named(GENERATE("apng", "gif"));
    clip.constraints.frames.end = GENERATE(1, 600);
    clip.quality_power = 0;
    for (const double cap : {90e6, 20e6, 1e6}) check_filled(clip.fit(std::llround(cap)), cap);
}

TEST_CASE("a cap is filled where the bytes bend sharply or jump") {
    Clip clip;
    clip.constraints.frames.end = GENERATE(1, 600);
    clip.constraints.size_is_fixed = clip.constraints.rate_is_fixed = GENERATE(false, true);
    clip.constraints.quality_is_fixed = GENERATE(false, true);
    SECTION("they double over the last four points of quality") {
        clip.bend = [](const Candidate& c) {
            return std::exp2(std::clamp((c.quality - 80) / 4, -1.0, 0.0));
        };
    }
    SECTION("they double at the quality that was asked for") {
        clip.bend = [](const Candidate& c) { return c.quality < 80 ? 0.5 : 1; };
    }
    SECTION("any shrinking halves them") {
        clip.bend = [](const Candidate& c) { return c.size.width < 1920 ? 0.5 : 1; };
    }
    for (const double cap : {98e6, 85e6, 70e6, 55e6, 40e6}) {
        CAPTURE(clip.constraints.frames.end, clip.constraints.size_is_fixed,
                clip.constraints.quality_is_fixed, cap);
        check_filled(clip.fit(std::llround(cap)), cap);
    }
}

TEST_CASE("the pixels of all frames together keep to their limit") {
    Clip clip;
    clip.constraints.limits.total_pixels = 300e6;
    const auto cap =
        GENERATE(std::optional<std::int64_t>(), std::optional<std::int64_t>(15'000'000));
    const Candidate candidate = clip.fit(cap).candidate;
    const std::int64_t pixels = candidate.size.area() * 600 / candidate.stride;
    CHECK(pixels <= 300'000'000);
    if (!cap) CHECK(pixels > 250'000'000);

    clip.constraints.limits.total_pixels = 64 * 36 * 30;
    CHECK_THROWS_WITH(clip.fit(cap), has("69120 pixels") && has("--trim 0:0.5"));
}

TEST_CASE("pixel art keeps an integer multiple of its grid") {
    Clip clip;
    clip.constraints.grid = {320, 180};
    for (const double cap : {30e6, 8e6, 3e6, 1e6}) {
        const SearchResult found = clip.fit(std::llround(cap));
        CAPTURE(cap, found.candidate.size);
        check_filled(found, cap);
        CHECK(found.candidate.size.width % 320 == 0);
        CHECK(found.candidate.size.height % 180 == 0);
    }
}

TEST_CASE("quality and rate give way to keep a look's detail") {
    Clip clip;
    const int free_height = clip.fit(5'000'000).candidate.size.height;
    clip.min_height_for_detail = free_height * 5 / 4;
    CHECK(clip.fit(5'000'000).candidate.size.height >= clip.min_height_for_detail);
}

TEST_CASE("a size or a rate that was named is kept while that is sensible, and then warned of") {
    Clip clip;
    SECTION("the size") {
        clip.constraints.size_is_fixed = true;
        CHECK(clip.fit(20'000'000).candidate.size == Size{1920, 1080});
        const SearchResult tight = clip.fit(2'000'000);
        CHECK(tight.candidate.quality >= 40);
        CHECK_THAT(clip.warnings(tight), has("not the 1920x1080 that was asked for"));
    }
    SECTION("the rate") {
        clip.constraints.rate_is_fixed = true;
        CHECK(clip.fps(clip.fit(4'000'000)) == 60);
        CHECK_THAT(clip.warnings(clip.fit(200'000)), has("not the 60 that were asked for"));
    }
    SECTION("the quality is never raised") {
        clip.constraints.quality_is_fixed = true;
        clip.constraints.asked.quality = 40;
        const SearchResult found = clip.fit(10'000'000);
        check_filled(found, 10e6);
        CHECK(found.candidate.quality == Approx(37).margin(3));
    }
}

TEST_CASE("audio is reduced only when it crowds the video") {
    Clip clip;
    clip.constraints.format = format_named("mp4");
    clip.audio_kbps = 192;  // 240 kB.
    clip.plain = 5e6;
    CHECK_FALSE(clip.fit(2'000'000).candidate.audio_kbps);
    const SearchResult tight = clip.fit(400'000);
    check_filled(tight, 400e3);
    CHECK(tight.candidate.audio_kbps == 80);

    clip.plain = 20e3;
    const SearchResult over_a_still = clip.fit(200'000);
    check_filled(over_a_still, 200e3);
    CHECK(over_a_still.candidate.audio_kbps > 100);
}

TEST_CASE("an impossible cap ends at the smallest candidate, after few renders") {
    Clip clip;
    const SearchResult found = clip.fit(20);
    CHECK_FALSE(found.fits);
    CHECK(found.candidate == Candidate{{64, 36}, 12, 1});
    CHECK(found.bytes == std::llround(clip.picture(found.candidate)));
    CHECK(found.count(Extent::Whole) == 1);
    CHECK(clip.fit(found.bytes).fits);
}

TEST_CASE("limits on sides, pixels, frames and rate hold with no cap") {
    Clip clip;
    Limits& limits = clip.constraints.limits;
    limits.width = 1170;
    CHECK(clip.fit({}).candidate == Candidate{{1170, 658}, 1});

    limits = {.pixels = 999'999, .frames = 250};
    const Candidate candidate = clip.fit({}).candidate;
    CHECK(candidate.size.area() <= 999'999);
    CHECK(candidate.size.area() > 900'000);
    CHECK(candidate.stride == 3);

    limits = {.fps = 50};
    CHECK(clip.fps(clip.fit({})) == 30);
}

TEST_CASE("a clip that is too long is refused, with a length that would do") {
    Clip clip;
    clip.constraints.limits.seconds = 10;
    CHECK(clip.fit(1'000'000).fits);
    clip.constraints.hold = 1.5;
    CHECK_THROWS_WITH(clip.fit({}), has("11.5 s with its hold") && has("--trim 0:8.5"));
    clip.constraints.hold = 0;
    clip.constraints.limits = {.frames = 80};
    CHECK_THROWS_WITH(clip.fit({}), has("80 frames") && has("--trim 0:8,"));
}

TEST_CASE("a lower rate keeps the length, exactly in all but a video that plays once") {
    const std::string format = GENERATE("gif", "mp4");
    const bool loops = GENERATE(false, true);
    const FrameIndex first = GENERATE(0, 7);
    const Constraints constraints{.format = format_named(format),
                                  .fps = {30000, 1001},
                                  .frames = {first, first + 101},
                                  .loops = loops};
    for (int stride = 2; stride < 7; ++stride) {
        CAPTURE(format, loops, first, stride);
        const double longer_by = constraints.seconds_at(stride) - 101 * 1.001 / 30;
        if (format == "gif" || loops) {
            CHECK(longer_by == Approx(0).margin(1e-9));
            CHECK(constraints.fps_at(stride).value() == Approx(29.97 / stride).epsilon(0.03));
        } else if (first == 0) {
            CHECK(longer_by > 0);
            CHECK(longer_by < stride * 1.001 / 30);
            CHECK(constraints.fps_at(stride) == reduced({30000, 1001L * stride}));
        }
    }
}

TEST_CASE("a destination's own size is kept under any cap") {
    Clip clip;
    clip.constraints.limits.size = clip.constraints.asked.size;
    const SearchResult found = clip.fit(7'000'000);
    check_filled(found, 7e6);
    CHECK(found.candidate.size == Size{1920, 1080});
    CHECK_THAT(clip.warnings(found), has("choppy") && has("a smaller --size"));
    CHECK_THAT((FitReport{clip.constraints, clip.fit(1'000'000)}.failure("a", false)),
               has("a smaller --size"));
}

TEST_CASE("runs are a fifth of the clip at most, and count a first frame's cost once") {
    const media::Format& format = *format_named(GENERATE("gif", "mp4"));
    for (const FrameIndex count : {60, 150, 601, 100'000}) {
        std::vector<SampleRun> runs = runs_in({7, 7 + count}, format);
        REQUIRE_FALSE(runs.empty());
        FrameIndex end = 7;
        FrameIndex taken = 0;
        for (SampleRun& run : runs) {
            CHECK(run.frames.begin >= end);
            end = run.frames.end;
            taken += run.frames.count();
            run.bytes = 50'000 + 100 * run.frames.count();
            run.head_bytes = 50'000 + 100 * run.head_count;
        }
        CHECK(end <= 7 + count);
        CHECK(taken <= count / 5);
        CHECK(extrapolate(runs, count) == Approx(50'000 + 100 * count));
    }
    CHECK(runs_in({0, 20}, format).empty());
}

}  // namespace retrofx::test
