#include <algorithm>

#include <fmt/core.h>

#include "base/strings.h"
#include "cli/option_arguments.h"
#include "cli/root_flag.h"
#include "cli/terminal.h"
#include "jobs/check_all_frames.h"

namespace retrofx::cli {
namespace {

std::string step_line(const graph::Plan& plan, const graph::Pass& pass, const graph::Graph& graph) {
    const auto number_of = [&](graph::ImageId image) {
        return std::ranges::find(plan.passes, image, &graph::Pass::image) - plan.passes.begin() + 1;
    };
    std::vector<std::string> inputs;
    inputs.reserve(pass.textures.size());
    for (const graph::ImageId input : pass.textures) {
        inputs.push_back(std::to_string(number_of(input)));
    }
    const bool recalls = std::holds_alternative<graph::History>(graph[pass.image].work);
    const char* verb = recalls ? "recall" : pass.fragment.empty() ? "upload" : "draw";
    return fmt::format("{:>4}  {:<6}  {:<11}  {:<11}  {}{}\n", number_of(pass.image), verb,
                       to_string(graph[pass.image].size), pass.is_animated ? "on a change" : "once",
                       pass.label, inputs.empty() ? "" : ", from " + join(inputs, " and "));
}

Status plan(const jobs::SceneRequest& request) {
    const preset::Composition composition =
        preset::compose(preset::load(request.preset), request.resize());
    for (const std::string& warning : composition.scene.warnings) log_warning(warning);

    print(fmt::format("{}, {} frames at {} a second\n", to_string(composition.size),
                      composition.frame_count, to_string(composition.fps)));
    for (const graph::Plan& each : jobs::plan_clip(composition, request.fusing())) {
        print(fmt::format("\nFrames {} to {}\n", each.span.begin, each.span.end - 1));
        for (const graph::Pass& pass : each.passes) {
            print(step_line(each, pass, composition.scene.graph));
        }
    }
    return Status::Done;
}

}  // namespace

Command plan_command() {
    const auto options = std::make_shared<OptionArguments>(jobs::kPlanCommand);
    const auto root = std::make_shared<RootFlag>();
    return {
        .name = "plan",
        .summary = "Show a preset's passes, their sizes, and what is drawn only once",
        .arguments = options->arguments() + std::vector{root->argument()},
        .examples = {"retrofx plan demo", "retrofx plan preset.json --size 1920x --no-fuse"},
        .run =
            [options, root] {
                jobs::SceneRequest request = options->parse().scene;
                request.preset.lends_source = true;
                const auto entered = root->enter(request.preset);
                return plan(request);
            },
    };
}

}  // namespace retrofx::cli
