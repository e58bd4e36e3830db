#include "analysis/analysis.h"

#include <fmt/core.h>

#include "analysis/black_bars.h"
#include "analysis/grid_search.h"
#include "analysis/samples.h"

namespace retrofx::analysis {

const Findings& Analysis::findings() {
    if (findings_) return *findings_;
    const Samples samples = sample_frames(clip_);
    Findings found;
    if (std::optional<Rect> content = find_content(samples)) {
        found.grid = find_grid(samples, *content);
        if (found.grid) content = found.grid->with_bars_at_edges(*content, clip_.area.size);
        found.levels = find_levels(samples, *content);

        // The samples hold only the clip's area.
        const auto [x, y] = clip_.area.corner;
        found.content = Rect{{content->corner.x + x, content->corner.y + y}, content->size};
        if (found.grid) found.grid->origin = found.grid->origin + Vec2{1.0 * x, 1.0 * y};
    }
    return findings_.emplace(found);
}

const LoopFinding& Analysis::loop(double until) {
    if (!loops_.contains(until)) loops_.emplace(until, find_loop(clip_, until));
    return loops_.at(until);
}

const std::vector<gif::Pixel>& Analysis::colors() {
    if (!colors_) colors_ = sample_colors(clip_);
    return *colors_;
}

std::shared_ptr<Analysis> AnalysisCache::get(const std::string& input, Clip clip) {
    const std::string key = fmt::format("{} {} {} {} {}", to_string(clip.area), clip.from,
                                        clip.until, clip.fps ? clip.fps->value() : 0, input);
    std::shared_ptr<Analysis>& analysis = analyses_[key];
    if (!analysis) analysis = std::make_shared<Analysis>(std::move(clip));
    return analysis;
}

}  // namespace retrofx::analysis
