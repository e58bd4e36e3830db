#include <fmt/core.h>

#include "cli/progress.h"
#include "cli/scene_arguments.h"
#include "cli/terminal.h"
#include "jobs/render_job.h"
#include "jobs/report.h"
#include "json/write.h"

namespace retrofx::cli {
namespace {

struct Options {
    jobs::RenderRequest request;
    std::optional<std::string> device;
    bool quiet = false;
};

std::string in_units(std::int64_t bytes) {
    const auto count = static_cast<double>(bytes);
    return bytes < 999'950 ? fmt::format("{:.1f} kB", count / 1e3)
                           : fmt::format("{:.2f} MB", count / 1e6);
}

void tell_result(const jobs::RenderResult& result) {
    for (const auto& [output, frames, written] : result.outputs) {
        const std::string length = frames.count() == 1
                                       ? ""
                                       : fmt::format(", {} frames, {:.4g} s", frames.count(),
                                                     seconds_at(frames.count(), result.fps));
        tell(fmt::format("{}: {}{}{}, {}", output.name == "-" ? "standard output" : output.name,
                         to_string(written.size), length, written.has_sound ? " with sound" : "",
                         in_units(written.bytes)));
    }
    tell(fmt::format("Rendered in {:.1f} s on {}", result.seconds_taken, result.renderer));
}

Status render(const Options& options) {
    std::optional<gl::Context> context;
    Progress progress;
    jobs::Runner runner{
        .context = [&]() -> const gl::Context& {
            return context.emplace(options.device.value_or(""));
        },
        .on_warning =
            [&](const std::string& warning) {
                progress.clear();
                tell_warning(warning);
            },
    };
    if (!options.quiet) runner.on_progress = std::bind_front(&Progress::show, &progress);

    const jobs::RenderResult result = jobs::run_render(options.request, runner);
    progress.clear();
    if (options.request.report == "-") print(json::to_document(jobs::report_of(result)));
    if (!options.quiet) tell_result(result);
    return Status::Done;
}

}  // namespace

Command render_command() {
    const auto options = std::make_shared<Options>();
    jobs::RenderRequest& request = options->request;

    std::vector<Argument> arguments = scene_arguments(request.scene);
    arguments.insert(arguments.begin(),
                     {"-o,--output", &request.outputs, "OUT",
                      "a.mp4, a.gif, a.png, dir/%04d.png, a.y4m, or - for Y4M; repeatable", true});
    arguments.insert(
        arguments.end(),
        {
            {"--at", &request.frames.at, "SECONDS", "The moment that a single .png shows"},
            {"--frames", &request.frames.frames, "A:B", "Only frames A to B-1 of the whole render"},
            {"--mute", &request.mute, "", "Leaves the sound out"},
            {"--report", &request.report, "FILE",
             "Sizes, timings and warnings as JSON; - prints it"},
            {"--device", &options->device, "NAME|INDEX", "One of `retrofx list devices`"},
            {"-q,--quiet", &options->quiet, "", "Prints only warnings and errors"},
        });
    return {
        .name = "render",
        .summary = "Render a preset to one or more files",
        .arguments = std::move(arguments),
        .examples = {"retrofx render preset.json -o out.mp4 -o out.gif",
                     "retrofx render demo -i capture.mp4 --trim 2:8 --size 640x -o out.gif",
                     "retrofx render preset.json --set bloom.strength=0.8 --at 1.5 -o still.png"},
        .run = [options] { return render(*options); },
    };
}

}  // namespace retrofx::cli
