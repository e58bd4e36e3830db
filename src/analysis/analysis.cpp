#include "analysis/analysis.h"

#include <fmt/core.h>

#include "analysis/samples.h"

namespace retrofx::analysis {

const Findings& Analysis::findings() {
    if (findings_) return *findings_;
    const Samples samples = sample_frames(clip_);
    Findings found;
    if (!samples.empty()) found.content = clip_.area;
    if (const std::optional<Rect> content = found.content) {
        const Offset corner{content->corner.x - clip_.area.corner.x,
                            content->corner.y - clip_.area.corner.y};
        found.levels = find_levels(samples, {corner, content->size});
    }
    return findings_.emplace(found);
}

std::shared_ptr<Analysis> AnalysisCache::get(const std::string& input, Clip clip) {
    const std::string key = fmt::format("{} {} {} {} {}", to_string(clip.area), clip.from,
                                        clip.until, clip.fps ? clip.fps->value() : 0, input);
    std::shared_ptr<Analysis>& analysis = analyses_[key];
    if (!analysis) analysis = std::make_shared<Analysis>(std::move(clip));
    return analysis;
}

}  // namespace retrofx::analysis
