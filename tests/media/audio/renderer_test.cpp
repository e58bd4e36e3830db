#include "media/audio/renderer.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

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

Mix mix(const Audio& audio, double seconds, int first = 0, std::size_t block = 1024) {
    Mix all{Samples(sample_at(seconds), 9), Samples(sample_at(seconds), 9)};
    AudioRenderer mixer(audio, first);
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
    CHECK(audio_seconds(probe_audio("ramp.wav")) == Approx(1));
    const Mix heard =
        mix(play({.tracks = {"ramp.wav"}, .skip = 0.25, .start = 0.1, .end = 0.3}), 0.4);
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
    const Audio clip = play({.tracks = {"saw.wav"}, .skip = 0.5, .end = 22});
    Samples wanted = mix(clip, 22).left;
    std::ranges::reverse(wanted);
    CHECK((mix(reversed(clip, 11), 22).left == wanted));
    CHECK((mix(reversed(clip, 11), 3, sample_at(19)).left ==
           Samples(wanted.begin() + sample_at(19), wanted.end())));
    CHECK(wanted.front() != wanted.back());
}

TEST_CASE("clips add up, fade and end with their files") {
    const test::Scratch scratch;
    ffmpeg(signal("0.5", "s=44100:d=1") + "mono.wav");
    const Audio clip = play({.tracks = {"mono.wav"}});
    const Mix faded = mix(
        with_gain(with_gain(clip, Envelope::fade_in(0.1, 0.3)), Envelope::fade_out(0.5, 0.9)), 1);
    for (const auto& [seconds, level] :
         {std::pair{0.15, 0.125}, {0.4, 0.5}, {0.7, 0.25}, {0.95, 0.0}}) {
        CHECK(faded.left[sample_at(seconds)] == Approx(level).margin(1e-3));
        CHECK(faded.right[sample_at(seconds)] == Approx(level).margin(1e-3));
    }
    const Mix both =
        mix(mixed({clip, play({.tracks = {"mono.wav"}, .start = 0.5, .volume = 0.5})}), 2);
    for (const auto& [seconds, level] :
         {std::pair{0.25, 0.5}, {0.75, 0.75}, {1.25, 0.25}, {1.75, 0.0}}) {
        CHECK(both.left[sample_at(seconds)] == Approx(level).margin(1e-3));
    }
}

TEST_CASE("audio that reaches a mix by several paths is heard once") {
    const test::Scratch scratch;
    ffmpeg(signal("0.25", "s=48000:d=1") + "a.wav");
    Audio audio = play({.tracks = {"a.wav"}});
    for (int level = 0; level < 40; ++level) audio = mixed({audio, gated(audio, 0.1, 0.9)});
    const Samples heard = mix(with_gain(audio, Envelope::fade_out(0, 1)), 0.6).left;
    CHECK(heard[sample_at(0.5)] == 0.125F);
}

TEST_CASE("a loud mix is turned down without distortion, and only where it is loud") {
    const test::Scratch scratch;
    // 50 Hz touches full scale on the left, and has three times that from 0.5 s to 1 s.
    ffmpeg(signal("sin(100*PI*t)*(1+2*between(t,0.5,1))|0.25", "s=48000:d=2") +
           "-c:a pcm_f32le a.wav");
    const Audio audio = play({.tracks = {"a.wav"}});
    std::vector<StereoSample> raw(sample_at(2));
    AudioMixer(audio).read(0, raw);
    const Mix heard = mix(audio, 2);
    int changed_though_fitting = 0;
    float worst_distortion = 0;
    float steepest = 0;
    for (int i = 1; i < sample_at(2); ++i) {
        if (i < sample_at(0.49) || i > sample_at(1.25)) {
            changed_though_fitting +=
                static_cast<int>(raw[i] != StereoSample{heard.left[i], heard.right[i]});
        } else if (i > sample_at(0.52) && i < sample_at(1)) {
            worst_distortion =
                std::max(worst_distortion, std::abs(heard.left[i] - raw[i].left * 0.98F / 3));
        }
        steepest = std::max(steepest, std::abs(heard.right[i] - heard.right[i - 1]));
    }
    CHECK(changed_though_fitting == 0);
    CHECK(worst_distortion < 1e-5);
    CHECK(steepest < 0.25 / 240);
    CHECK(std::ranges::max(heard.left) <= 1);
    CHECK(std::ranges::min(heard.left) >= -1);
    CHECK(heard.right[sample_at(0.75)] == Approx(0.25 * 0.98 / 3).margin(1e-5));
}

TEST_CASE("5.1 folds down with the centre on both sides") {
    const test::Scratch scratch;
    ffmpeg(signal("0.1|0|0.2|0|0|0.4", "s=48000:d=0.1:c=5.1") + "surround.flac");
    const Mix heard = mix(play({.tracks = {"surround.flac"}}), 0.1);
    CHECK(heard.left[100] == Approx(0.1 + 0.2 * std::sqrt(0.5)).margin(1e-3));
    CHECK(heard.right[100] == Approx(0.6 * std::sqrt(0.5)).margin(1e-3));
}

TEST_CASE("audio is timed from the first frame, near and far into any container") {
    const test::Scratch scratch;
    // The video starts a second after the audio. Tones start 1 s and 34 s after the video.
    ffmpeg("-itsoffset 1 -f lavfi -i color=s=16x16:r=2:d=35 " +
           signal("0.5*cos(6283.185*t)*gte(mod(t,33),2)*lt(mod(t,33),2.5)", "s=16000:d=36") +
           "-fps_mode vfr -aac_coder fast a.mp4 -fps_mode vfr -c:a flac a.mkv -fps_mode vfr -c:v "
           "libx264 a.ts "
           "-fps_mode vfr -c:a libopus -compression_level 0 a.webm");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        const int slack = name == "a.webm" ? 120 : 24;  // WebM rounds its codec's delay too.
        CHECK(audio_seconds(probe_audio(name)) == Approx(35).margin(0.15));
        CHECK(onset(mix(play({.tracks = {name}}), 1.1).left) == Approx(sample_at(1)).margin(slack));
        CHECK(onset(mix(play({.tracks = {name}, .skip = 33.5}), 0.6).left) ==
              Approx(sample_at(0.5)).margin(slack));
    }
}

TEST_CASE("a late start and a hole in a track are silence") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=s=16x16:r=2:d=2 -itsoffset 0.5 " +
           signal("0.5", "s=48000:n=4800:d=1") +
           "-af 'aselect=not(between(n\\,3\\,5))' -c:a pcm_s16le a.mkv");
    const Samples heard = mix(play({.tracks = {"a.mkv"}}), 2).left;
    CHECK(onset(heard) == sample_at(0.5));
    CHECK(onset({heard.begin() + sample_at(0.8), heard.end()}) == sample_at(0.3));
}

TEST_CASE("speed changes the length and keeps the pitch") {
    const test::Scratch scratch;
    ffmpeg(signal("0.5*sin(2*PI*1000*t)", "s=48000:d=2") + "tone.wav");
    for (const double speed : {0.4, 1.5, 5.0}) {
        CAPTURE(speed);
        const Samples heard =
            mix(play({.tracks = {"tone.wav"}, .speed = speed}), 2 / speed + 0.3).left;
        const auto length = heard.rend() - std::find_if(heard.rbegin(), heard.rend(), is_loud);
        CHECK(static_cast<double>(length) / kSampleRate == Approx(2 / speed).margin(0.003));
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
    // It overloads now and then, and its last clip is first heard after the part has begun.
    const Audio clips =
        mixed({with_gain(play({.tracks = {"sweep.m4a"}, .speed = 1.3, .volume = 2.5}),
                         Envelope::fade_in(0, 0.4)),
               delayed(play({.tracks = {"sweep.m4a"}, .skip = 0.5}), 0.2),
               gated(play({.tracks = {"sweep.m4a"}, .speed = 0.7}), 0.8, 0.9)});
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
    AudioRenderer mixer(gated(play({.tracks = {"a.wav"}}), 0.15, 0.25), 0);
    Samples left(4800), right(4800);
    for (const std::size_t playing : {0, 1, 0}) {
        mixer.read(left, right);
        CHECK(open_files() == before + playing);
    }
}

TEST_CASE("a file with no audio, or cut in the part heard, is refused by name") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=s=16x16:d=0.1 " + signal("0.5", "s=48000:d=1") +
           "-an mute.mp4 cut.wav");
    CHECK_THROWS_WITH(audio_seconds(probe_audio("mute.mp4")), has("\"mute.mp4\": it has no audio"));
    std::filesystem::resize_file("cut.wav", 48000);
    CHECK(mix(play({.tracks = {"cut.wav"}}), 0.3).left.back() == Approx(0.5));
    CHECK_THROWS_WITH(mix(play({.tracks = {"cut.wav"}}), 1), has("\"cut.wav\": it is cut short"));
}

}  // namespace
}  // namespace retrofx::media
