#include <cmath>
#include <filesystem>

#include "io/pending_file.h"
#include "jobs/version.h"
#include "program.h"
#include "support/decode_audio.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

constexpr int kSamplesPerSecond = 48000;

/// Every frame differs, and so does the audio in each channel. Neither tone has an integer number
/// of cycles in an audio packet.
void make_preset(int seconds_of_tone = 1) {
    ffmpeg("-f lavfi -i 'aevalsrc=0.5*sin(2*PI*441*t)|0.3*sin(2*PI*1237*t):s=48000' -t " +
           std::to_string(seconds_of_tone) + " tone.wav");
    write_file("p.json", R"({"source": {"type": "test_card"}, "size": [64, 36], "audio": "tone.wav",
                             "fps": "30000/1001", "duration": 1, "effects": [{"type": "noise"}]})");
}

/// Renders parts that meet at `cuts`, and returns their names, the last first.
std::string render_parts(const std::string& render, const std::vector<int>& cuts,
                         const std::string& extension) {
    std::string names;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        const std::string name = "part" + std::to_string(i) + extension;
        succeed(render + " --frames " + std::to_string(cuts[i]) + ':' +
                std::to_string(cuts[i + 1]) + " -o " + name);
        names.insert(0, name + ' ');
    }
    return names;
}

/// Lines of "key=value".
std::string probe(const std::string& entries, const std::string& file) {
    const Finished finished =
        run("ffprobe -v error -of default=nw=1 -show_entries " + entries + ' ' + file);
    REQUIRE(!finished.out.empty());
    CHECK(finished.err.empty());
    return finished.out;
}

std::string pixels_of(const std::string& file) {
    const std::string decoder = file.ends_with(".webm") ? "-c:v libvpx-vp9" : "";  // For alpha.
    return ffmpeg(decoder + " -i " + file + " -fps_mode passthrough -pix_fmt rgba -f rawvideo -");
}

/// Left and right in turn.
/// The largest difference between `audio` and the tone, starting at the tone's sample `first`.
float worst_error(const std::vector<float>& audio, std::size_t first, std::size_t from,
                  std::size_t until) {
    const std::vector<float> tone = decode_audio("tone.wav");
    REQUIRE(audio.size() >= 2 * until);
    float worst = 0;
    for (std::size_t i = 2 * from; i < 2 * until; ++i) {
        worst = std::max(worst, std::abs(audio[i] - tone[2 * first + i]));
    }
    return worst;
}

void check_refused(const std::string& arguments, const std::string& message) {
    CAPTURE(arguments);
    const std::vector<std::string> before = list_folder();
    check_failure(retrofx("join " + arguments), 2, message);
    CHECK(list_folder() == before);
}

TEST_CASE("joined parts keep their pictures, and take the whole render's times") {
    const Scratch scratch;
    const std::string extension = GENERATE(".mp4", ".webm", ".mov", ".mkv");
    CAPTURE(extension);
    make_preset();
    // The corners of a curved image are transparent. One part has a single frame.
    const std::string render =
        R"(render p.json --set 'effects=[{"type": "noise"}, {"type": "curvature"}]')";
    const std::string parts = render_parts(render, {0, 1, 13, 15, 30}, extension);
    succeed(render + " -o whole" + extension);
    succeed("join " + parts + "-o joined" + extension);

    std::string pixels;
    for (const char* part : {"part0", "part1", "part2", "part3"})
        pixels += pixels_of(part + extension);
    REQUIRE(pixels.size() == std::size_t{30} * 64 * 36 * 4);
    const bool has_same_pixels = pixels_of("joined" + extension) == pixels;
    CHECK(has_same_pixels);
    const bool has_same_audio =
        decode_audio("joined" + extension) == decode_audio("whole" + extension);
    CHECK(has_same_audio);

    for (const char* entries :
         {"frame=pts -select_streams v", "packet=pts,duration -select_streams a",
          "format=duration,start_time:format_tags:stream_tags:stream=codec_tag,profile,width,"
          "height,"
          "pix_fmt,sample_aspect_ratio,color_range,color_space,color_transfer,color_primaries,"
          "chroma_location,field_order,avg_frame_rate,time_base,start_pts,duration_ts"}) {
        CHECK(probe(entries, "joined" + extension) == probe(entries, "whole" + extension));
    }
}

TEST_CASE("a tone is as clean across a seam as in the whole render") {
    const Scratch scratch;
    const std::string extension = GENERATE(".mp4", ".webm");
    CAPTURE(extension);
    make_preset(30);
    // The seams are so late that no part's encoder has heard what the whole render's has.
    const std::string render = "render p.json --fps 7 --duration 30";
    const std::vector cuts{0, 170, 184, 210};
    const std::string parts = render_parts(render, cuts, extension);
    succeed(render + " -o whole" + extension);
    succeed("join " + parts + "-o joined" + extension);

    const std::vector<float> joined = decode_audio("joined" + extension);
    const std::vector<float> whole = decode_audio("whole" + extension);
    CHECK(joined.size() == whole.size());
    const std::size_t from = std::size_t{24} * kSamplesPerSecond;
    const std::size_t until = std::size_t{28} * kSamplesPerSecond;
    const float usual = worst_error(whole, 0, from, until);
    REQUIRE(usual < 0.03F);  // A slip of one sample would be 0.05.
    CHECK(worst_error(joined, 0, from, until) < 1.5F * usual);

    // By itself, a part starts and ends with its frames.
    const std::vector<float> alone = decode_audio("part1" + extension);
    const std::size_t length = std::size_t{2} * kSamplesPerSecond;
    CHECK(alone.size() / 2 - length < 1024);
    CHECK(worst_error(alone, std::lround(170.0 / 7 * kSamplesPerSecond), 0, length) < 0.04F);
}

TEST_CASE("parts join wherever their inputs lay, and say nothing of that") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=s=64x36:r=10:d=1 -c:v ffv1 clip.mkv");
    fs::create_directories("far/away");
    fs::copy("clip.mkv", "far/away/renamed.mkv");
    succeed("render none -i clip.mkv --frames :4 -o './-a $b.mkv'");
    succeed("render none -i \"$PWD/far/away/renamed.mkv\" --frames 4: -o b.mkv");
    succeed("render none -i clip.mkv --frames 4: -o again.mkv");
    const bool is_repeatable = read_file("b.mkv") == read_file("again.mkv");
    CHECK(is_repeatable);

    succeed("join -o joined.mkv -- b.mkv '-a $b.mkv'");
    succeed("render none -i clip.mkv -o whole.mkv");
    const bool has_same_pixels = pixels_of("joined.mkv") == pixels_of("whole.mkv");
    CHECK(has_same_pixels);
}

TEST_CASE("join refuses what would not make the whole render") {
    const Scratch scratch;
    make_preset();
    render_parts("render p.json", {0, 10, 20, 30}, ".mp4");

    check_refused("part1.mp4 part2.mp4 -o a.mp4", "missing: --frames 0:10 at the start");
    check_refused("part2.mp4 part0.mp4 -o a.mp4", "missing: --frames 10:20 after \"part0.mp4\"");
    check_refused("part0.mp4 part1.mp4 -o a.mp4", "missing: --frames 20:30 at the end");
    check_refused("part?.mp4 part1.mp4 -o a.mp4", "overlap");
    succeed("render p.json --frames 9:20 -o early.mp4");
    check_refused("part0.mp4 early.mp4 part2.mp4 -o a.mp4", "(--frames 9:20) overlap");

    check_refused("part?.mp4 -o a.webm", "must end in .mp4");
    check_refused("part?.mp4 -o a.gif", "render the parts as .mkv");
    check_refused("part?.mp4 -o %03d.png", "needs no joining");
    check_refused("part?.mp4 absent.mp4 -o a.mp4", "cannot read \"absent.mp4\"");
    fs::create_symlink("part1.mp4", "link.mp4");
    check_refused("part?.mp4 -o link.mp4", "would replace the input \"part1.mp4\"");

    succeed("render p.json -o whole.mp4");
    check_refused("whole.mp4 -o a.mp4", "is not a part");
    ffmpeg("-i part0.mp4 -c copy -metadata 'retrofx_part={\"of\": 0.5}' label.mkv");
    check_refused("label.mkv -o a.mkv", "its metadata is damaged");
}

TEST_CASE("join names the way in which two parts' renders differ") {
    const Scratch scratch;
    make_preset();
    succeed("render p.json --frames :29 -o a.mp4");
    const auto check_differs = [](const std::string& flags, const std::string& cause) {
        succeed("render p.json --frames 29:30 -o b.mp4 " + flags);
        check_refused("a.mp4 b.mp4 -o c.mp4", "not parts of one render: they differ in " + cause);
    };
    check_differs("--seed 4000000001", "seed (0 and 4000000001)");
    check_differs("--quality 55", "encoder settings (crf=18 and crf=28)");
    check_differs("--set noise.mix=0.5", "--set");
    check_differs("--fps 30", "frame rate (30000/1001 and 30)");
    check_differs("--size 128x", "size (64x36 and 128x72)");
    check_differs("--mute", "--mute");

    std::string older = read_file("a.mp4");
    older.replace(older.find(jobs::source_digest()), 1, "x");
    write_file("older.mp4", older);
    check_refused("a.mp4 older.mp4 -o c.mp4", "differ in retrofx version");

    std::string tone = read_file("tone.wav");
    ++tone.back();
    write_file("tone.wav", tone);
    check_differs("", "input content");
    write_file("p.json", read_file("p.json") + ' ');
    check_differs("", "preset");
}

TEST_CASE("join refuses a part that is cut short") {
    const Scratch scratch;
    const std::string extension = GENERATE(".mp4", ".webm", ".mov", ".mkv");
    make_preset();
    const std::string part = "part0" + extension;
    render_parts("render p.json", {0, 30}, extension);

    const std::string bytes = read_file(part);
    write_file("cut" + extension, bytes.substr(0, bytes.size() * 3 / 4));
    check_refused("cut" + extension + " -o a" + extension, "it is cut");

    const std::string copy = " -c copy -movflags use_metadata_tags ";
    const std::string half = " -t 0.5 -i " + part;
    ffmpeg("-i " + part + half + copy + "-map 1:v -map 0:a few" + extension);
    check_refused("few" + extension + " -o a" + extension, "frames, not 30");

    ffmpeg("-i " + part + half + copy + "-map 0:v -map 1:a quiet" + extension);
    check_refused("quiet" + extension + " -o a" + extension, " audio ");
}

}  // namespace
}  // namespace retrofx::test
