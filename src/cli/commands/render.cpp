#include <algorithm>

#include <fmt/core.h>

#include "cli/input_list.h"
#include "cli/job.h"
#include "cli/option_arguments.h"
#include "io/input_log.h"
#include "jobs/byte_count.h"
#include "jobs/open_inputs.h"
#include "jobs/render/render_job.h"

namespace retrofx::cli {
namespace {

struct RenderArguments {
    OptionArguments render{jobs::kRenderCommand};
    JobOptions job;
    bool lists_inputs = false;
};

std::string length_of(const jobs::RenderedOutput& delivered) {
    if (delivered.frame_count == 1) return "";
    return fmt::format(", {} frames, {:.4g} s{}", delivered.frame_count,
                       delivered.seconds + delivered.hold_seconds,
                       delivered.hold_seconds > 0 ? " with its hold" : "");
}

std::vector<std::string> summary_of(const jobs::RenderResult& result) {
    std::vector<std::string> lines;
    lines.reserve(result.choices.size());
    for (const scene::Choice& choice : result.choices) lines.push_back(choice.summary());
    for (const jobs::RenderedOutput& delivered : result.outputs) {
        const std::string& name = delivered.output.name;
        const media::Written& written = delivered.written;
        lines.push_back(fmt::format("{}: {}{}{}, {}", name == "-" ? "standard output" : name,
                                    to_string(written.size), length_of(delivered),
                                    written.has_audio ? " with audio" : "",
                                    jobs::in_units(written.bytes)));
        for (const scene::Choice& choice : delivered.choices) {
            if (!choice.is_in(result.choices)) lines.push_back("  " + choice.summary());
        }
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

Status render(const RenderArguments& options) {
    const jobs::RenderRequest request = options.render.parse();
    if (options.job.watches && std::ranges::count(request.outputs, "-", &media::Output::name) > 0) {
        throw InputError("--watch cannot write to standard output, which holds only one clip");
    }
    std::vector<std::string> written{request.report.value_or("")};
    for (const media::Output& output : request.outputs) {
        std::ranges::move(media::names_written(output), std::back_inserter(written));
    }
    const auto root = options.job.root.enter(request.scene.preset, written);
    if (options.lists_inputs) {
        const InputLog inputs;
        jobs::open_inputs(request.scene);
        print_inputs(inputs.paths());
        return Status::Done;
    }
    return run_job(options.job, request.device, [&](const jobs::JobCallbacks& callbacks) {
        return summary_of(jobs::run_render(request, callbacks));
    });
}

}  // namespace

Command render_command() {
    const auto options = std::make_shared<RenderArguments>();
    return {
        .name = "render",
        .summary = "Render a preset to one or more files",
        .arguments = options->render.arguments() +
                     std::vector{list_inputs_argument(options->lists_inputs)} +
                     job_arguments(options->job),
        .examples = {"retrofx render preset.json -o out.mp4 -o out.gif",
                     "retrofx render crt -i capture.mp4 --trim 2:8 --loop auto -o out.gif",
                     "retrofx render vhs -i capture.mp4 --for itch -o out.gif",
                     "retrofx render preset.json --set bloom.strength=0.8 --at 1.5 -o still.png",
                     "retrofx render preset.json --watch -o still.png"},
        .run = [options] { return render(*options); },
    };
}

}  // namespace retrofx::cli
