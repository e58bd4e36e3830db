#include <memory>

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "jobs/byte_count.h"
#include "jobs/join/join_job.h"

namespace retrofx::cli {
namespace {

struct JoinArguments {
    jobs::JoinRequest request;
    bool quiet = false;
};

Status join_segments(const JoinArguments& options) {
    const auto [written, frame_count, seconds] = jobs::run_join(options.request);
    if (!options.quiet) {
        log_line(fmt::format("{}: {}, {} frames, {:.4g} s{}, {}", options.request.output,
                             to_string(written.size), frame_count, seconds,
                             written.has_audio ? " with audio" : "",
                             jobs::in_units(written.bytes)));
    }
    return Status::Done;
}

}  // namespace

Command join_command() {
    const auto options = std::make_shared<JoinArguments>();
    return {
        .name = "join",
        .summary = "Join the parts of a render, without re-encoding",
        .arguments = {{"PART", &options->request.parts, "",
                       "Videos made with render --frames, in any order", true},
                      {"-o,--output", &options->request.output, "OUT",
                       "An " + media::list_extensions(&media::Format::can_join) +
                           ", in the same format as the parts"},
                      {"-q,--quiet", &options->quiet, "", "Prints only errors"}},
        .examples = {"retrofx render vhs -i capture.mp4 --frames :900 -o parts/a.mp4",
                     "retrofx render vhs -i capture.mp4 --frames 900: -o parts/b.mp4",
                     "retrofx join parts/*.mp4 -o whole.mp4"},
        .run = [options] { return join_segments(*options); },
    };
}

}  // namespace retrofx::cli
