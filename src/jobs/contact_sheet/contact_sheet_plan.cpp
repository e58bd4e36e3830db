#include "jobs/contact_sheet/contact_sheet_plan.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "base/strings.h"
#include "jobs/contact_sheet/variants.h"
#include "jobs/render/frame_choice.h"
#include "preset/overrides.h"
#include "scene/picture.h"

namespace retrofx::jobs {
namespace {

/// The smallest cell that resolves every look's scanlines and dither on a 720p or 1080p capture.
constexpr Size kMaxDefaultCell{1280, 720};
/// A preset up to this size is not scaled down, which would save little and lose its scanlines.
constexpr Size kMaxUnscaledCell{1280, 800};
constexpr int kDefaultMoments = 9;

struct Clip {
    FrameIndex frame_count = 0;
    FrameTimes times;

    double seconds() const { return times.start_seconds(frame_count); }
};

int read_count(std::string_view flag, const std::string& text) {
    const double count = parse_number(text).value_or(0);
    if (count < 1 || count > kMaxCells || count != std::floor(count)) {
        throw InputError(fmt::format("{} takes a whole number from 1 to {}, not {}", flag,
                                     kMaxCells, quote(text)));
    }
    return static_cast<int>(count);
}

Detail read_detail(const ContactSheetRequest& request) {
    constexpr int kDefaultZoom = 4;
    if (!request.zoom && !request.focus) return {};
    Detail detail{.zoom = request.zoom ? read_count("--zoom", *request.zoom) : kDefaultZoom};
    if (!request.focus) return detail;
    const std::vector<std::string_view> parts = split(*request.focus, ',');
    const auto share = [&](std::size_t index) {
        const double percent = parts.size() == 2 ? parse_percent(parts[index]).value_or(-1) : -1;
        if (percent < 0 || percent > 100) {
            throw InputError("--focus takes two percentages, such as 30%,60%, not " +
                             quote(*request.focus));
        }
        return percent / 100;
    };
    detail.centre = {share(0), share(1)};
    return detail;
}

/// Scales down to fit the default cell, or up by an integer factor, which keeps dither exact.
Size fit_default_cell(Size own) {
    const Vec2 scale = scene::ratio(kMaxDefaultCell, own);
    double factor = std::min(scale.x, scale.y);
    if (factor > 1) factor = std::floor(factor);
    return scene::scaled(own, {factor, factor});
}

/// Looks upscale their input by different factors, so every look uses the size of the first cell,
/// which shows the original.
Size cell_size(const ContactSheetPlan& plan, const SceneRequest& scene, Size own) {
    if (scene.size) return own;
    if (scene.preset.preset.empty()) return plan.takes.empty() ? fit_default_cell(own) : plan.cell;
    return scene::smaller(own, kMaxUnscaledCell) == own ? own : fit_default_cell(own);
}

/// The times given by --at, or else the midpoints of equal intervals of the clip.
std::vector<double> choose_moments(const ContactSheetRequest& request, const Clip& clip,
                                   int default_count, std::vector<std::string>& warnings) {
    std::vector<double> moments;
    if (request.at) {
        if (request.count || request.frames) {
            throw InputError("--at gives the times, so leave out --count and --frames");
        }
        for (const std::string_view each : split(*request.at, ',')) {
            moments.push_back(parse_moment(preset::from_flag("--at", std::string(each))));
            frame_at_moment(moments.back(), clip.frame_count, clip.times);
        }
        return moments;
    }
    const FrameSelection selection =
        parse_frame_selection(preset::from_flag("--frames", request.frames.value_or(":")));
    const FrameRange range = selected_frames(selection, clip.frame_count, warnings);
    const FrameIndex count = std::min<FrameIndex>(
        request.count ? read_count("--count", *request.count) : default_count, range.count());
    for (FrameIndex i = 0; i < count; ++i) {
        const FrameIndex frame = range.begin + (2 * i + 1) * range.count() / (2 * count);
        moments.push_back(clip.times.start_seconds(frame));
    }
    return moments;
}

/// Rounded up, so that `render --at` with this number gives the same frame.
std::string moment_label(double seconds) {
    return fmt::format("{:.10g} s", std::ceil(seconds * 1000 - 1e-6) / 1000 + 0.0);
}

std::string title_of(const preset::Request& request, const std::vector<double>& moments) {
    std::string title = request.preset.empty() ? "Every look" : request.preset;
    if (request.input) title += " on " + *request.input;
    if (moments.size() == 1) title += " at " + moment_label(moments.front());
    for (const std::string& set : request.sets) title += "  " + set;
    return title;
}

/// If the cells vary in two dimensions, one of them runs across. Otherwise the grid is roughly
/// square.
int default_columns(const std::vector<Variation>& variations, std::size_t takes,
                    std::size_t moments) {
    if (takes > 1 && moments > 1) return static_cast<int>(moments);
    if (variations.size() > 1) return static_cast<int>(variations.back().values.size());
    const auto count = static_cast<int>(takes * moments);
    return count <= 3 ? count : static_cast<int>(std::ceil(std::sqrt(count)));
}

Clip add_take(ContactSheetPlan& plan, const Variant& variant, const SceneRequest& scene) try {
    stop_if_interrupted();
    preset::Preset preset = preset::load(variant.request);
    if (!plan.takes.empty()) preset.analyses = plan.takes.front().preset.analyses;
    preset::Composition composition = preset::compose(preset, scene.resize());
    const Size size = cell_size(plan, scene, composition.size);
    plan.takes.push_back({std::move(preset), size});
    plan.cell = {std::max(plan.cell.width, size.width), std::max(plan.cell.height, size.height)};
    return {composition.frame_count, composition.times()};
} catch (const InputError& error) {
    // An error in the first cell most likely applies to all cells, so it is not labelled.
    if (plan.takes.empty()) throw;
    throw InputError(fmt::format("in the cell {}: {}", quote(variant.label), error.what()));
}

}  // namespace

ContactSheetPlan plan_contact_sheet(const ContactSheetRequest& request) {
    const preset::Request& base = request.scene.preset;
    const bool shows_looks = base.preset.empty();
    if (shows_looks && !request.variations.empty()) throw InputError("--vary needs a PRESET");
    std::vector<Variation> variations(request.variations.size());
    std::ranges::transform(request.variations, variations.begin(), parse_variation);
    const std::vector<Variant> variants = shows_looks ? looks(base) : varied(base, variations);

    ContactSheetPlan plan{.detail = read_detail(request)};
    std::vector<Clip> clips;
    clips.reserve(variants.size());
    for (const Variant& variant : variants) clips.push_back(add_take(plan, variant, request.scene));

    const bool is_over_time = !shows_looks && variations.empty();
    const std::vector<double> moments =
        choose_moments(request, std::ranges::min(clips, {}, &Clip::seconds),
                       is_over_time ? kDefaultMoments : 1, plan.takes.front().preset.warnings);
    if (variants.size() * moments.size() > kMaxCells) {
        throw InputError(fmt::format("a sheet holds at most {} cells", kMaxCells));
    }
    for (std::size_t i = 0; i < variants.size(); ++i) {
        for (const double seconds : moments) {
            const FrameIndex frame = clips[i].times.frame_at(seconds);
            plan.takes[i].frames.push_back(frame);
            std::vector<std::string> parts;
            if (!is_over_time) parts.push_back(variants[i].label);
            if (is_over_time || moments.size() > 1) parts.push_back(moment_label(seconds));
            if (is_over_time) parts.push_back(fmt::format("frame {}", frame));
            plan.labels.push_back(join(parts, "  "));
        }
    }

    plan.title = title_of(base, moments);
    plan.columns = request.columns ? std::min(read_count("--columns", *request.columns),
                                              static_cast<int>(plan.labels.size()))
                                   : default_columns(variations, variants.size(), moments.size());
    return plan;
}

}  // namespace retrofx::jobs
