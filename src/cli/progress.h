#pragma once

#include <string>

#include "base/stopwatch.h"
#include "base/time.h"

namespace retrofx::cli {

/// Shows progress: a bar on a terminal, or else a line at each quarter of a slow render.
class Progress {
public:
    Progress();
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(FrameIndex done, FrameIndex total);

    /// Restarts the count with a new label.
    void begin_stage(const std::string& label);

    /// Erases the bar, so that a message can be printed on its line.
    void clear();

private:
    bool is_terminal_;
    std::string label_;
    bool is_bar_shown_ = false;
    Stopwatch::Clock::time_point first_frame_;
    double shown_at_ = 0;
    FrameIndex quarters_shown_ = 0;
};

}  // namespace retrofx::cli
