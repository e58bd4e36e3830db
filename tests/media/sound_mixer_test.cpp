#include "media/sound_mixer.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/error.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::media {
namespace {

using test::ffmpeg;
using test::has;
using Samples = std::vector<float>;

struct Mix {
    Samples left;
    Samples right;
};

int sample_at(double seconds) {
    return static_cast<int>(std::lround(seconds * kSampleRate));
}

Mix mix(const std::vector<SoundClip>& clips, double seconds, int first = 0,
        std::size_t block = 1024) {
    Mix all{Samples(sample_at(seconds), 9), Samples(sample_at(seconds), 9)};
    SoundMixer mixer(clips, first);
    for (std::size_t at = 0; at < all.left.size(); at += block) {
        const std::size_t count = std::min(block, all.left.size() - at);
        mixer.read(std::span(all.left).subspan(at, count), std::span(all.right).subspan(at, count));
    }
    return all;
}

bool is_loud(float sample) {
    return std::abs(sample) > 0.25F;
}

int onset(const Samples& samples) {
    return static_cast<int>(std::find_if(samples.begin(), samples.end(), is_loud) -
                            samples.begin());
}

std::string signal(const std::string& formula, const std::string& options) {
    return "-f lavfi -i \"aevalsrc='" + formula + "':" + options + "\" ";
}

TEST_CASE("a clip lands on its exact samples, with silence around it") {
    const test::Scratch scratch;
    ffmpeg(signal("n/65536|-n/65536", "s=48000:d=1") + "-c:a pcm_f32le ramp.wav");
    CHECK(sound_seconds("ramp.wav") == Approx(1));
    const Mix heard = mix({{.path = "ramp.wav", .skip = 0.25, .start = 0.1, .end = 0.3}}, 0.4);
    Mix wanted{Samples(19200), Samples(19200)};
    for (int i = 0; i < 9600; ++i) {
        wanted.left[4800 + i] = static_cast<float>(12000 + i) / 65536;
        wanted.right[4800 + i] = -wanted.left[4800 + i];
    }
    CHECK((heard.left == wanted.left));
    CHECK((heard.right == wanted.right));
}

TEST_CASE("a reversed clip has the same samples from last to first, however long it is") {
    const test::Scratch scratch;
    ffmpeg(signal("mod(n\\,9973)/9973", "s=48000:d=23") + "-c:a pcm_f32le saw.wav");
    SoundClip clip{.path = "saw.wav", .skip = 0.5, .end = 22};
    Samples wanted = mix({clip}, 22).left;
    std::ranges::reverse(wanted);
    clip.is_reversed = true;
    CHECK((mix({clip}, 22).left == wanted));
    CHECK(wanted.front() != wanted.back());
}

TEST_CASE("clips add up, fade, end with their files and stay in range") {
    const test::Scratch scratch;
    ffmpeg(signal("0.5", "s=44100:d=1") + "mono.wav");
    const Mix faded =
        mix({{.path = "mono.wav", .start = 0.1, .end = 0.9, .fade_in = 0.2, .fade_out = 0.4}}, 1);
    for (const auto& [seconds, level] :
         {std::pair{0.15, 0.125}, {0.4, 0.5}, {0.7, 0.25}, {0.95, 0.0}}) {
        CHECK(faded.left[sample_at(seconds)] == Approx(level).margin(1e-3));
        CHECK(faded.right[sample_at(seconds)] == Approx(level).margin(1e-3));
    }
    const Mix both =
        mix({{.path = "mono.wav"}, {.path = "mono.wav", .start = 0.5, .volume = 1.5}}, 2);
    for (const auto& [seconds, level] :
         {std::pair{0.25, 0.5}, {0.75, 1.0}, {1.25, 0.75}, {1.75, 0.0}}) {
        CHECK(both.left[sample_at(seconds)] == Approx(level).margin(1e-3));
    }
}

TEST_CASE("5.1 folds down with the centre on both sides") {
    const test::Scratch scratch;
    ffmpeg(signal("0.1|0|0.2|0|0|0.4", "s=48000:d=0.1:c=5.1") + "surround.flac");
    const Mix heard = mix({{.path = "surround.flac"}}, 0.1);
    CHECK(heard.left[100] == Approx(0.1 + 0.2 * std::sqrt(0.5)).margin(1e-3));
    CHECK(heard.right[100] == Approx(0.6 * std::sqrt(0.5)).margin(1e-3));
}

TEST_CASE("sound is timed from the first picture, near and far into any container") {
    const test::Scratch scratch;
    // The picture starts a second after the sound. Tones start 1 s and 34 s after the picture.
    ffmpeg("-itsoffset 1 -f lavfi -i color=s=16x16:r=2:d=35 " +
           signal("0.5*cos(6283.185*t)*gte(mod(t,33),2)*lt(mod(t,33),2.5)", "s=16000:d=36") +
           "-fps_mode vfr -aac_coder fast a.mp4 -fps_mode vfr -c:a flac a.mkv -fps_mode vfr -c:v "
           "libx264 a.ts "
           "-fps_mode vfr -c:a libopus -compression_level 0 a.webm");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        const int slack = name == "a.webm" ? 120 : 24;  // WebM rounds its codec's delay too.
        CHECK(sound_seconds(name) == Approx(35).margin(0.15));
        CHECK(onset(mix({{.path = name}}, 1.1).left) == Approx(sample_at(1)).margin(slack));
        CHECK(onset(mix({{.path = name, .skip = 33.5}}, 0.6).left) ==
              Approx(sample_at(0.5)).margin(slack));
    }
}

TEST_CASE("a late start and a hole in a track are silence") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=s=16x16:r=2:d=2 -itsoffset 0.5 " +
           signal("0.5", "s=48000:n=4800:d=1") +
           "-af 'aselect=not(between(n\\,3\\,5))' -c:a pcm_s16le a.mkv");
    const Samples heard = mix({{.path = "a.mkv"}}, 2).left;
    CHECK(onset(heard) == sample_at(0.5));
    CHECK(onset({heard.begin() + sample_at(0.8), heard.end()}) == sample_at(0.3));
}

TEST_CASE("speed changes the length and keeps the pitch") {
    const test::Scratch scratch;
    ffmpeg(signal("0.5*sin(2*PI*1000*t)", "s=48000:d=2") + "tone.wav");
    for (const double speed : {0.4, 1.5, 5.0}) {
        CAPTURE(speed);
        const Samples heard = mix({{.path = "tone.wav", .speed = speed}}, 2 / speed + 0.3).left;
        const auto length = heard.rend() - std::find_if(heard.rbegin(), heard.rend(), is_loud);
        CHECK(static_cast<double>(length) / kSampleRate == Approx(2 / speed).margin(0.06));
        int cycles = 0;
        for (int i = sample_at(0.1); i < sample_at(0.3); ++i) {
            if (heard[i - 1] < 0 && heard[i] >= 0) ++cycles;
        }
        CHECK(cycles == Approx(200).margin(2));
    }
}

TEST_CASE("a part of a mix is exactly that part of the whole") {
    const test::Scratch scratch;
    ffmpeg(signal("0.4*sin(3000*t*t)", "s=44100:d=2") + "sweep.m4a");
    const std::vector<SoundClip> clips{{.path = "sweep.m4a", .speed = 1.3, .fade_in = 1},
                                       {.path = "sweep.m4a", .skip = 0.5, .start = 0.2}};
    const Samples whole = mix(clips, 1).left;
    const Samples part = mix(clips, 0.5, sample_at(0.5), 777).left;
    CHECK(std::equal(part.begin(), part.end(), whole.begin() + sample_at(0.5)));
    CHECK(std::any_of(part.begin(), part.end(), is_loud));
}

TEST_CASE("a clip's file is open only while it plays") {
    const test::Scratch scratch;
    ffmpeg(signal("0.5", "s=48000:d=1") + "a.wav");
    const auto open_files = [] { return test::list_folder("/proc/self/fd").size(); };
    const std::size_t before = open_files();
    SoundMixer mixer({{.path = "a.wav", .start = 0.1, .end = 0.25}}, 0);
    Samples left(4800), right(4800);
    for (const std::size_t playing : {0, 1, 0}) {
        mixer.read(left, right);
        CHECK(open_files() == before + playing);
    }
}

TEST_CASE("a file with no sound, or cut in the part heard, is refused by name") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=s=16x16:d=0.1 " + signal("0.5", "s=48000:d=1") +
           "-an mute.mp4 cut.wav");
    CHECK_THROWS_WITH(sound_seconds("mute.mp4"), has("\"mute.mp4\": it has no sound"));
    std::filesystem::resize_file("cut.wav", 48000);
    CHECK(mix({{.path = "cut.wav"}}, 0.3).left.back() == Approx(0.5));
    CHECK_THROWS_WITH(mix({{.path = "cut.wav"}}, 1), has("\"cut.wav\": it is cut short"));
}

}  // namespace
}  // namespace retrofx::media
