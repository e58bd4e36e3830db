#pragma once

#include <string>

#include "base/stopwatch.h"
#include "base/time.h"

namespace retrofx::cli {

/// A bar on a terminal. In a log, a plain line at each quarter of a render that takes a while.
class Progress {
public:
    Progress();
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(FrameIndex done, FrameIndex total);

    /// Starts the count again, under a label.
    void begin_stage(const std::string& label);

    /// Removes the bar, so that a message can take its line.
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
