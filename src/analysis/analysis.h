#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "analysis/clip.h"
#include "analysis/colors.h"
#include "analysis/footage_loop.h"
#include "analysis/levels.h"
#include "analysis/pixel_grid.h"

namespace retrofx::analysis {

/// What the sampled frames show, in the input's pixels. A field is absent if they do not settle it.
struct Findings {
    std::optional<Rect> content;    ///< The part inside black bars.
    std::optional<PixelGrid> grid;  ///< Within `content`.
    Levels levels;                  ///< Of `content`.
};

/// Looks at a clip when it is first asked to, and keeps only the results.
class Analysis {
public:
    explicit Analysis(Clip clip) : clip_(std::move(clip)) {}

    const Clip& clip() const { return clip_; }
    const Findings& findings();
    /// Decodes every frame up to `until`, in the file's seconds, and so is not among the findings.
    const LoopFinding& loop(double until);
    const std::vector<gif::Pixel>& colors();

private:
    Clip clip_;
    std::optional<Findings> findings_;
    std::map<double, LoopFinding> loops_;
    std::optional<std::vector<gif::Pixel>> colors_;
};

/// The analyses of one job, which composes its preset several times.
class AnalysisCache {
public:
    /// `input` tells files apart, and the ways in which one file is read.
    std::shared_ptr<Analysis> get(const std::string& input, Clip clip);

private:
    std::map<std::string, std::shared_ptr<Analysis>> analyses_;
};

}  // namespace retrofx::analysis
