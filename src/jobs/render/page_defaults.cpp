#include "jobs/render/page_defaults.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "analysis/analysis.h"
#include "jobs/check_all_frames.h"
#include "scene/picture.h"

namespace retrofx::jobs {
namespace {

constexpr double kPageSide = 960;
/// Keeps a square picture from costing far more than a wide one.
constexpr double kPageArea = 960 * 720;
/// A size that suits the grid may exceed the page by this factor.
constexpr double kMaxOverPage = 1024 / kPageSide + 1e-9;
/// A whole fraction of the grid is used if it is at least this much of the page.
constexpr double kMinFractionOfPage = 0.8;
/// Just over 30, because a console's 60.1 frames a second must not be divided by three.
constexpr double kMaxPageFps = 30.5;

bool is_still(const RenderInputs& job, FrameRange frames) {
    if (frames.count() == 1) return true;
    const std::vector<graph::Plan> plans = plan_clip(job.composition, job.scene.fusing());
    return plans.size() == 1 && std::ranges::none_of(plans[0].passes, &graph::Pass::is_animated);
}

/// The height at which a picture of this shape fills the page.
double page_height(Size size) {
    return size.height * std::min(kPageSide / std::max(size.width, size.height),
                                  std::sqrt(kPageArea / static_cast<double>(size.area())));
}

bool fits_page(Size size) {
    return size.height <= kMaxOverPage * page_height(size);
}

void choose_page_size(const RenderInputs& job, const media::Format& format, FrameRange frames,
                      OutputDefaults& defaults) {
    const preset::Composition& composition = job.composition;
    if (!composition.has_default_size || fits_page(composition.size)) return;
    if (format.page_use == media::PageUse::IfAnimated && is_still(job, frames)) return;

    Size grid = visible_grid(composition);
    // An effect that chose the grid will choose again, and its cells need more than one pixel.
    if (has_chosen_grid(composition.scene) && !fits_page(scene::scaled(grid, {2, 2}))) {
        grid = composition.size;
    }
    const Size size = defaults.size = page_size(composition.size, grid);
    const std::string multiple = size.height % grid.height == 0
                                     ? fmt::format(", which is {}x the grid of {}",
                                                   size.height / grid.height, to_string(grid))
                                     : "";
    defaults.size_choice = {
        .key = "size",
        .value = json::Array{size.width, size.height},
        .message = fmt::format("Chose the size {} for a page{}", to_string(size), multiple),
        .flag = "--size"};
}

void choose_page_rate(const preset::Composition& composition, FrameRange frames,
                      OutputDefaults& defaults) {
    const int stride = static_cast<int>(std::ceil(composition.fps.value() / kMaxPageFps));
    if (!composition.has_video_rate || stride == 1 || frames.count() < stride) return;

    // The step divides the whole clip evenly, so its length is exact, a loop closes, and --frames
    // keeps the frames that the whole file has.
    const FrameIndex count = composition.frame_count;
    const Decimation decimation{reduced({count, count / stride})};
    if (decimation.kept(frames).empty()) return;
    defaults.stride = stride;
    defaults.decimation = decimation;
    const double fps = decimation.rate(composition.fps).value();
    defaults.rate_choice = {
        .key = "fps",
        .value = fps,
        .message = fmt::format("Chose {:.4g} frames a second for a page, from the footage's {:.4g}",
                               fps, composition.fps.value()),
        .flag = "--fps"};
}

int rounded_side(double side) {
    return std::max(1, static_cast<int>(std::lround(side)));
}

}  // namespace

OutputDefaults defaults_for(const RenderInputs& job, const media::Format& format,
                            FrameRange frames) {
    OutputDefaults defaults{.size = job.composition.size};
    if (format.page_use == media::PageUse::Never) return defaults;
    choose_page_size(job, format, frames, defaults);
    choose_page_rate(job.composition, frames, defaults);
    return defaults;
}

Size visible_grid(const preset::Composition& composition) {
    if (!composition.may_hide_grid) return composition.grid;
    const std::optional<analysis::PixelGrid>& found = composition.analysis->findings().grid;
    if (!found) return composition.grid;
    return scene::scaled(composition.grid, {1 / found->pitch.x, 1 / found->pitch.y});
}

Size page_size(Size size, Size grid) {
    if (fits_page(size)) return size;
    const Size shape = shape_of(size, grid);
    const double page = page_height(size);
    const double max = kMaxOverPage * page;

    if (grid.height <= max) {
        // The multiple nearest to the page.
        const double times =
            std::min(std::round(page / grid.height), std::floor(max / grid.height));
        return with_height(shape, grid.height * static_cast<int>(times));
    }
    const int divisor = static_cast<int>(std::ceil(grid.height / max));
    if (grid.height >= kMinFractionOfPage * page * divisor && grid.height % divisor == 0) {
        return with_height(shape, grid.height / divisor);
    }
    const double scale = page / size.height;
    return size.width > size.height ? with_width(shape, rounded_side(scale * size.width))
                                    : with_height(shape, rounded_side(page));
}

Size shape_of(Size size, Size grid) {
    const bool is_grids =
        with_width(grid, size.width) == size || with_height(grid, size.height) == size;
    return is_grids ? grid : size;
}

Size with_width(Size shape, int width) {
    return {width, rounded_side(1.0 * width * shape.height / shape.width)};
}

Size with_height(Size shape, int height) {
    return {rounded_side(1.0 * height * shape.width / shape.height), height};
}

}  // namespace retrofx::jobs
