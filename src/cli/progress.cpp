#include "cli/progress.h"

#include <cmath>
#include <cstdio>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/terminal.h"

namespace retrofx::cli {
namespace {

constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLines = 2;
constexpr FrameIndex kMaxBarLength = 30;

/// The bar must fit the terminal, because a wrapped line cannot be redrawn with a carriage return.
FrameIndex terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(FrameIndex done, FrameIndex total) {
    // The first frame includes shader compilation, so the rate is measured from its end.
    if (done == 1) first_frame_ = Stopwatch::Clock::now();
    const double now = Stopwatch::seconds_since(first_frame_);
    const FrameIndex quarters = 4 * done / total;
    const bool is_due = is_terminal_ ? now - shown_at_ >= kSecondsBetweenBars
                                     : now - shown_at_ >= kSecondsBetweenLines &&
                                           quarters > quarters_shown_ && done < total;
    if (done == 1 || !is_due) return;
    shown_at_ = now;
    quarters_shown_ = quarters;

    const double fps = static_cast<double>(done - 1) / now;
    const long left = std::lround(static_cast<double>(total - done) / fps);
    const std::string info = fmt::format("{}{}/{} frames, {:.1f} a second, {}:{:02} left", label_,
                                         done, total, fps, left / 60, left % 60);
    if (!is_terminal_) return log_line(info);

    const FrameIndex columns = terminal_columns();
    const FrameIndex length =
        std::clamp<FrameIndex>(columns - std::ssize(info) - 4, 0, kMaxBarLength);
    const std::string line =
        fmt::format("[{:<{}}] {}", std::string(length * done / total, '#'), length, info);
    std::fputs(('\r' + line.substr(0, columns - 1) + "\x1b[K").c_str(), stderr);
    is_bar_shown_ = true;
}

void Progress::begin_stage(const std::string& label) {
    label_ = label + ": ";
    shown_at_ = 0;
    quarters_shown_ = 0;
}

void Progress::clear() {
    if (is_bar_shown_) std::fputs("\r\x1b[K", stderr);
    is_bar_shown_ = false;
}

}  // namespace retrofx::cli
