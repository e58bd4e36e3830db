#include <string>

#include "cli/program.h"
#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"

namespace retrofx::test {
namespace {

std::string samples_of(const std::string& file, int track = 1) {
    return ffmpeg("-i " + file + " -map 0:a:" + std::to_string(track - 1) + " -f s16le -");
}

TEST_CASE("the audio track is stated when a file has several, and flags and manifests pick it") {
    const Scratch scratch;
    ffmpeg(
        "-f lavfi -i color=s=16x12:r=10:d=0.5 -f lavfi -i sine=300:r=48000:d=0.5 "
        "-f lavfi -i sine=500:r=48000:d=0.5 -map 0 -map 1 -map 2 -metadata:s:a:1 title=Mic "
        "-ac 2 -c:a pcm_s16le obs.mkv");
    CHECK_THAT(retrofx("render none -i obs.mkv -o first.mkv").err,
               has("obs.mkv: used audio track 1 of 2"));
    CHECK((samples_of("first.mkv") == samples_of("obs.mkv", 1)));
    CHECK_THAT(retrofx("render none -i obs.mkv -o a.gif").err, !has("audio track"));
    CHECK_THAT(retrofx("render none -i first.mkv -o a.mkv").err, !has("audio track"));

    const json::Value report =
        json::parse(succeed("render none -i obs.mkv --audio-track 2 -o second.mkv --report -"), {});
    const json::Value& stated = report.find("audio_tracks")->items().at(0);
    CHECK(json::to_line(*stated.find("used")) == "[2]");
    CHECK(stated.find("titles")->items().at(1).text() == "Mic");
    CHECK((samples_of("second.mkv") == samples_of("obs.mkv", 2)));

    write_file(
        "m.json",
        R"({"jobs": [{"preset": "none", "input": "obs.mkv", "audio_track": [1, 2], "output": "job.mkv"}]})");
    succeed("batch m.json");
    succeed("render none -i obs.mkv --audio-track all -o both.mkv");
    CHECK((samples_of("job.mkv") == samples_of("both.mkv")));
    CHECK((samples_of("job.mkv") != samples_of("first.mkv")));
}

/// A figure from the summary of FFmpeg's own loudness meter.
double metered(const std::string& file, const std::string& label) {
    const std::string log =
        run("ffmpeg -nostdin -i " + file + " -vn -af ebur128=peak=true -f null -").err;
    return std::stod(log.substr(log.rfind(label) + label.size()));
}

TEST_CASE("loudness reaches its target under the true peak, and parts get the whole's gain") {
    const Scratch scratch;
    // Each burst's samples straddle its peaks, which are 3 dB higher. None is at the start,
    // where FFmpeg's meter mirrors the signal.
    ffmpeg(
        "-f lavfi -i color=s=16x12:r=10:d=4 -f lavfi -i "
        "\"aevalsrc='0.02*t*sin(2*PI*500*t)+0.3*sin(PI*n/2+PI/"
        "4)*lt(mod(t+0.5,1),0.004)':s=48000:d=4\" "
        "-c:a pcm_f32le in.mkv");
    const std::string render =
        "render none -i in.mkv --set output.loudness=-14 --set output.true_peak=-3 ";
    succeed(render + "-o whole.mkv");
    CHECK(metered("whole.mkv", " I:") == Approx(-14).margin(0.25));
    CHECK(metered("whole.mkv", "Peak:") == Approx(-3.2).margin(0.25));

    CHECK_THAT(retrofx(render + "--set source.volume=0.01 -o quiet.mkv").err, has("nearly silent"));

    succeed(render + "--frames :19 -o a.mkv");
    succeed(render + "--frames 19: -o b.mkv");
    CHECK((samples_of("a.mkv") + samples_of("b.mkv") == samples_of("whole.mkv")));
}

}  // namespace
}  // namespace retrofx::test
