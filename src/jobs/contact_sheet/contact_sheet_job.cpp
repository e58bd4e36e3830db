#include "jobs/contact_sheet/contact_sheet_job.h"

#include <deque>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "effects/sources/footage/known_videos.h"
#include "io/input_log.h"
#include "jobs/contact_sheet/contact_sheet.h"
#include "jobs/contact_sheet/contact_sheet_plan.h"
#include "jobs/outputs/checks.h"
#include "preset/overrides.h"
#include "render/frame_loop.h"

namespace retrofx::jobs {
namespace {

/// Writes a frame into one cell. Cells do not overlap, so each may be written from its own thread.
class CellSink : public media::FrameSink {
public:
    CellSink(ContactSheet& sheet, int index) : sheet_(sheet), index_(index) {}

    void write(const media::Frame& frame) override { sheet_.put(index_, *frame.rgba); }
    media::Written finish() override { return {}; }
    void commit() override {}

private:
    ContactSheet& sheet_;
    int index_;
};

media::Output read_output(const std::string& name) {
    const media::Format* format = media::detect_format(name);
    if (format == nullptr || !format->is_still_image()) {
        throw InputError(fmt::format("a contact sheet is one {} file, not {}",
                                     media::list_extensions(&media::Format::is_still_image),
                                     quote(name)));
    }
    return {name, format};
}

}  // namespace

ContactSheetResult run_contact_sheet(const ContactSheetRequest& request,
                                     const JobCallbacks& callbacks) {
    const media::Output output = read_output(request.output);
    Claims claims;
    claims.add_output(output, std::nullopt);
    check_output_names(claims);
    const InputLog inputs;
    const effects::KnownVideos videos;
    const ContactSheetPlan plan = plan_contact_sheet(request);
    ContactSheet sheet(plan.title, plan.labels, plan.cell, plan.columns, plan.detail);
    check_outputs(claims, inputs.paths());
    if (!sheet.missing().empty()) {
        callbacks.on_warning(fmt::format("no installed font has {}, so a label shows a box",
                                         text::name_of(*sheet.missing().begin())));
    }
    const auto file =
        media::open_sink(output, {.size = sheet.image().size(), .fps = {1}, .frames = {0, 1}});

    std::set<std::string> warned;
    int cells_done = 0;
    const auto on_progress = [&](FrameIndex done, FrameIndex) {
        if (callbacks.on_progress)
            callbacks.on_progress(cells_done + done, std::ssize(plan.labels));
    };
    for (const ContactSheetPlan::Take& take : plan.takes) {
        preset::Composition composition = preset::compose(
            take.preset, scene::SizeRule(preset::from_flag("--size", to_string(take.size))));
        const gl::Context& context = callbacks.context_for(composition);
        if (!context.warning().empty()) composition.scene.warnings.push_back(context.warning());
        for (const std::string& warning : composition.scene.warnings) {
            if (warned.insert(warning).second) callbacks.on_warning(warning);
        }
        std::deque<CellSink> sinks;
        std::vector<render::Target> targets;
        for (const FrameIndex frame : take.frames) {
            sinks.emplace_back(sheet, cells_done + static_cast<int>(sinks.size()));
            targets.push_back({&sinks.back(), {frame, frame + 1}});
        }
        render::render_frames(context, std::move(composition.scene.graph), composition.picture,
                              targets,
                              {request.scene.fusing(), on_progress, composition.pre_roll()});
        cells_done += static_cast<int>(sinks.size());
    }

    // The frame borrows the sheet's image, which outlives the write.
    file->write({ImagePtr(ImagePtr(), &sheet.image())});
    const media::Written written = file->finish();
    stop_if_interrupted();
    file->commit();
    return {sheet.image().size(), plan.cell, cells_done, written.bytes};
}

}  // namespace retrofx::jobs
