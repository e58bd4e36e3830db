#include <algorithm>

#include <fmt/core.h>

#include "cli/help/destination_list.h"
#include "cli/input_list.h"
#include "cli/job.h"
#include "cli/scene_arguments.h"
#include "io/input_log.h"
#include "jobs/byte_count.h"
#include "jobs/open_inputs.h"
#include "jobs/render/render_job.h"

namespace retrofx::cli {
namespace {

struct Options {
    jobs::RenderRequest request;
    JobOptions job;
    bool lists_inputs = false;
};

std::string length_of(const jobs::Delivered& delivered) {
    if (delivered.frame_count == 1) return "";
    return fmt::format(", {} frames, {:.4g} s{}", delivered.frame_count,
                       delivered.seconds + delivered.hold_seconds,
                       delivered.hold_seconds > 0 ? " with its hold" : "");
}

std::vector<std::string> summary_of(const jobs::RenderResult& result) {
    std::vector<std::string> lines;
    for (const jobs::Delivered& delivered : result.outputs) {
        const std::string& name = delivered.output.name;
        const media::Written& written = delivered.written;
        lines.push_back(fmt::format("{}: {}{}{}, {}", name == "-" ? "standard output" : name,
                                    to_string(written.size), length_of(delivered),
                                    written.has_audio ? " with sound" : "",
                                    jobs::in_units(written.bytes)));
        if (delivered.fit) lines.push_back("  " + delivered.fit->summary());
        if (const std::size_t count = delivered.stale_frames_removed; count > 0) {
            lines.push_back(fmt::format("  Removed {} stale frame{} of an earlier render", count,
                                        count > 1 ? "s" : ""));
        }
    }
    for (const media::AudioTracks& tracks : result.audio_tracks) {
        lines.push_back(fmt::format(
            "{}: used audio track{} {} of {}; --audio-track or the key audio_track picks others",
            tracks.path.string(), tracks.used.size() > 1 ? "s" : "",
            list_tracks(tracks, tracks.used), tracks.titles.size()));
    }
    lines.push_back(
        fmt::format("Rendered in {:.1f} s on {}", result.seconds_taken, result.renderer));
    return lines;
}

Status render(const Options& options) {
    const jobs::RenderRequest& request = options.request;
    if (options.job.watches && std::ranges::count(request.outputs, "-") > 0) {
        throw InputError("--watch cannot write to standard output, which holds only one clip");
    }
    std::vector<std::string> written{request.report.value_or("")};
    for (const std::string& name : request.outputs) {
        std::ranges::move(media::names_written(media::parse_output(name)),
                          std::back_inserter(written));
    }
    const auto root = options.job.root.enter(request.scene.preset, written);
    if (options.lists_inputs) {
        const InputLog inputs;
        jobs::open_inputs(request.scene);
        print_inputs(inputs.paths());
        return Status::Done;
    }
    return run_job(options.job, [&](const jobs::JobCallbacks& callbacks) {
        return summary_of(jobs::run_render(request, callbacks));
    });
}

}  // namespace

Command render_command() {
    const auto options = std::make_shared<Options>();
    jobs::RenderRequest& request = options->request;

    const std::vector<Argument> outputs{
        {"-o,--output", &request.outputs, "OUT", media::describe_output_names() + "; repeatable",
         true},
    };
    const std::vector<Argument> own{
        {"--at", &request.frames.at, "SECONDS",
         "The moment that a single " + media::list_extensions(&media::Format::is_still_image) +
             " shows"},
        {"--frames", &request.frames.frames, "A:B", "Only frames A to B-1 of the whole render"},
        {"--quality", &request.scene.preset.quality, "1..100",
         "Of " + media::list_titles(&media::Format::has_quality) + "; 80 if left out"},
        {"--max-size", &request.fit.max_size, "SIZE", "Fits each output into 3MB, 500kB or so"},
        Argument{"--for", &request.fit.destination, "DESTINATION",
                 "Fits each output to one of `retrofx list destinations`"}
            .offering({destination_names}),
        {"--audio-track", &request.scene.preset.audio_track, "N,N|all",
         "Which of the input's audio tracks to play, from 1; several are mixed"},
        {"--mute", &request.mute, "", "Leaves the sound out"},
        {"--report", &request.report, "FILE", "Sizes, timings and warnings as JSON; - prints it"},
        list_inputs_argument(options->lists_inputs),
    };
    return {
        .name = "render",
        .summary = "Render a preset to one or more files",
        .arguments = outputs + scene_arguments(request.scene) + own + job_arguments(options->job),
        .examples = {"retrofx render preset.json -o out.mp4 -o out.gif",
                     "retrofx render demo -i capture.mp4 --trim 2:8 --size 640x -o out.gif",
                     "retrofx render vhs -i capture.mp4 --for itch -o out.gif",
                     "retrofx render preset.json --set bloom.strength=0.8 --at 1.5 -o still.png",
                     "retrofx render preset.json --watch -o still.png"},
        .run = [options] { return render(*options); },
    };
}

}  // namespace retrofx::cli
