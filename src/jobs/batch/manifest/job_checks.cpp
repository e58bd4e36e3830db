#include "jobs/batch/manifest/job_checks.h"

#include "base/limits.h"
#include "io/extension.h"
#include "io/typed_text.h"
#include "jobs/batch/manifest/job_keys.h"
#include "param/read_size.h"
#include "preset/document.h"
#include "scene/frame_rate.h"

namespace retrofx::jobs::batch {
namespace {

/// Has the flag's own reader read it, on a clip that is long enough for any value.
void check_flag(const std::string& key, const std::string& typed) {
    std::vector<std::string> unused;
    if (const auto mistake = mistake_in_path(key == "preset" ? typed : ""))
        throw InputError(*mistake);
    if (key == "preset" && !preset::names_file(typed)) preset::builtin_text(typed);
    if (key == "size") SceneRequest{.size = typed}.resize();
    if (key == "grid" && !param::read_size(typed))
        throw InputError(R"(--grid takes "WxH", not )" + quote(typed));
    if (key == "frames") read_range(typed, limits::kFrames, unused);
    if (key == "at") read_moment(typed, limits::kFrames, {{1}, {}});
    if (key == "fps" || key == "duration" || key == "seed" || key == "quality") {
        Job alone;
        read_flags(json::Object{{key, typed}, {"preset", "none"}}, alone);
        alone.request.scene.preset.sets = {R"(source={"type": "color"})"};
        const preset::Preset preset = preset::load(alone.request.scene.preset);
        scene::read_frame_rate(preset.settings["fps"]);
    }
}

}  // namespace

void FlagChecks::check(const Job& job, const json::Value& keys) {
    static const std::vector<std::string> flags = flag_keys();
    for (const std::string& key : flags) {
        const json::Value* value = keys.find(key);
        if (value == nullptr || !audio_.insert(key + '=' + as_typed(key, *value)).second) continue;
        value->location.blame([&] { check_flag(key, as_typed(key, *value)); });
    }

    const RenderRequest& request = job.request;
    std::vector<media::Output> outputs;
    keys.find("output")->location.blame([&] {
        for (const std::string& name : request.outputs) {
            if (name == "-") throw InputError("a batch cannot write to standard output");
            outputs.push_back(media::parse_output(name));
        }
    });
    std::vector<std::string> told_when_it_runs;
    std::string fit =
        request.fit.max_size.value_or("") + '\n' + request.fit.destination.value_or("");
    for (const media::Output& output : outputs) fit += '\n' + output.format->name;
    if (audio_.insert(fit).second) {
        job.location.blame([&] { size_cap::limits_for(request.fit, outputs, told_when_it_runs); });
    }
    if (request.report && extension_of(*request.report) != ".json") {
        keys.find("report")->fail_expecting("report", "a path that ends in .json");
    }
}

}  // namespace retrofx::jobs::batch
