#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "effects/color_tables/cube_file.h"
#include "effects/color_tables/palette.h"
#include "fuzz/archive.h"
#include "fuzz/targets.h"
#include "io/input_file.h"
#include "io/pending_file.h"
#include "io/utf8.h"
#include "jobs/batch/record.h"
#include "jobs/destinations.h"
#include "json/parse.h"
#include "media/av/demuxer.h"
#include "media/color/embedded_profile.h"
#include "media/integrity/gif_outline.h"
#include "media/read/image/still_header.h"
#include "media/read/sequence.h"
#include "media/read/unsupported_format.h"
#include "media/subtitles/subtitles.h"
#include "preset/composition.h"
#include "render/frame_scheduler.h"
#include "text/terminal/cast.h"

namespace retrofx::fuzz {
namespace {

namespace fs = std::filesystem;

/// All of a render but OpenGL, for a few frames. Large pictures are only planned.
void schedule(const preset::Request& request) {
    constexpr std::int64_t kMaxPixels = std::int64_t{400} * 300;
    const preset::Composition composition = preset::compose(preset::load(request));
    const graph::Graph& graph = composition.scene.graph;
    const auto is_large_feed = [&](const graph::Pass& step) {
        const graph::Node& node = graph[step.image];
        return std::holds_alternative<graph::Feed>(node.work) && node.size.area() > kMaxPixels;
    };
    render::FrameScheduler scheduler(graph, {composition.picture}, graph::Fusing::On);
    for (const FrameIndex frame : {FrameIndex{0}, composition.frame_count - 1}) {
        const graph::Plan plan = plan_frame(graph, {composition.picture}, frame, graph::Fusing::On);
        if (std::ranges::any_of(plan.passes, is_large_feed)) return;
        scheduler.schedule(frame);
    }
}

/// Each line of the file "flags" is the value of a --set.
void preset_file(std::string_view input) {
    const Archive archive(input, "preset.json");
    preset::Request request{.preset = archive.first(), .lends_source = true};
    if (fs::is_regular_file("flags")) {
        const std::string flags = test::read_file("flags");
        for (const std::string_view line : split(trim(flags), '\n'))
            request.sets.emplace_back(line);
    }
    schedule(request);
}

/// The file's extension and text pick the host, so these targets differ only in their seeds.
void shader_file(std::string_view input, const std::string& usual_name) {
    const Archive archive(input, usual_name);
    schedule({.preset = archive.first(), .sets = {"size=32x24"}, .lends_source = true});
}

/// Also what a manifest leads to: sequences, the file "record" as each output's record, and the
/// file "destinations".
void manifest_file(std::string_view input) {
    const Archive archive(input, "manifest.json");
    const std::vector<jobs::batch::ManifestJob> jobs =
        jobs::batch::read_manifest(json::parse_file(archive.first()), {});
    for (const jobs::batch::ManifestJob& job :
         std::span(jobs).first(std::min<std::size_t>(jobs.size(), 4))) {
        const auto& path = job.request.scene.preset.input;
        if (path && media::names_sequence(*path)) media::find_sequence(*path);
    }
    if (fs::is_regular_file("record") && !fs::exists(".retrofx")) {
        write_file(jobs::batch::record_path_of("out.png"), test::read_file("record"));
        jobs::batch::inspect("out.png", json::parse(R"({"retrofx": "1", "settings": "s",
            "inputs": [{"path": "a.png", "sha256": "0"}]})",
                                                    {"recipe"}));
    }
    if (fs::exists("destinations")) {
        ::setenv("RETROFX_DESTINATIONS", "destinations", 1);
        const std::shared_ptr<void> unset(nullptr,
                                          [](void*) { ::unsetenv("RETROFX_DESTINATIONS"); });
        jobs::read_destinations();
    }
}

/// The file "output" goes to the terminal as it is, which spares its escapes the way through JSON.
void cast_file(std::string_view input) {
    const Archive archive(input, "session.cast");
    if (archive.first() == "output") {
        const std::string output = test::read_file("output");
        if (std::ranges::count(decode_utf8(output), kReplacement) > 0) {
            throw InputError("a cast holds only UTF-8");
        }
        text::Emulator emulator({12, 4});
        emulator.write(output);
        emulator.screen();
        return;
    }
    const text::Recording recording = text::open_cast(archive.first(), std::nullopt);
    text::Player player(recording);
    for (const double share : {0.5, 1.0}) player.screen_at(share * recording.seconds);
}

void palette_file(std::string_view input) {
    const Archive archive(input, "film.cube");
    if (archive.first().ends_with(".cube")) {
        effects::read_cube_file(archive.first());
    } else {
        effects::read_palette_file(archive.first());
    }
}

void subtitles_file(std::string_view input) {
    const Archive archive(input, "lines.srt");
    for (const media::Subtitle& each : media::read_subtitles(archive.first())) {
        expect(each.start <= each.end && is_utf8(each.text),
               "a subtitle in UTF-8 that ends after it starts");
    }
}

/// Writes the image that the seeds name, and shows the file in a small view.
void schedule_on_image(std::string_view input, const std::string& chain) {
    const Archive archive(input, "file");
    write_file("a.png", InputFile("builtin:harbor.png").read_all(std::size_t{1} << 20U));
    write_file("preset.json", R"({"size": [64, 48], "duration": 1, )" + chain + '}');
    schedule({.preset = "preset.json"});
}

/// A map is drawn, and its outlines are merged, filled and made to cast shadows.
void map_file(std::string_view input) {
    schedule_on_image(
        input,
        R"("source": {"type": "map", "path": "file"}, "camera": {"position": ["32 + 9 * t", 24]},
        "effects": [{"type": "vision", "hide_occluders": false, "occluders": ["file", {"map": "file", "layers": ["walls"]}]}])");
}

void atlas_file(std::string_view input) {
    schedule_on_image(input,
                      R"("source": {"type": "sprite_sheet", "path": "file", "tag": "walk"})");
}

/// The pixels are left alone: stb and libav decode those.
void still_file(std::string_view input) {
    const Archive archive(input, "still");
    const InputFile file(archive.first());
    const std::optional<media::StillKind> kind = media::still_kind(file);
    if (!kind) throw InputError("not a picture");
    const media::StillHeader header =
        media::read_still_header(*kind, media::read_still_bytes(file));
    expect(header.size.width >= 0 && header.size.height >= 0, "no side is below 0");
    media::embedded_profile(*kind, media::read_still_bytes(file));
    if (kind == media::StillKind::Png) media::is_animated_png(file);
    if (kind == media::StillKind::Gif) media::read_gif_outline(file);
}

/// What retrofx reads of a container itself: its end, its clock, its losses and its rate.
void container_file(std::string_view input) {
    const Archive archive(input, "clip");
    media::refuse_unsupported_format(InputFile(archive.first()));
    media::Demuxer demuxer(archive.first());
    demuxer.is_cut();
    AVStream* stream = demuxer.video_stream() != nullptr ? demuxer.video_stream() : demuxer.audio();
    if (stream == nullptr) return;
    const media::AvPacket packet = media::make_packet();
    while (demuxer.read(*stream, *packet) >= 0) demuxer.take_loss();
}

}  // namespace

std::vector<Target> file_targets() {
    return {{"preset", preset_file},
            {"manifest", manifest_file},
            {"cast", cast_file},
            {"palette", palette_file},
            {"subtitles", subtitles_file},
            {"tiled", map_file},
            {"atlas", atlas_file},
            {"still", still_file},
            {"container", container_file},
            {"godot", [](std::string_view input) { shader_file(input, "a.gdshader"); }},
            {"slang", [](std::string_view input) { shader_file(input, "a.slangp"); }},
            {"isf", [](std::string_view input) { shader_file(input, "a.fs"); }},
            {"glsl", [](std::string_view input) { shader_file(input, "a.glsl"); }}};
}

}  // namespace retrofx::fuzz
