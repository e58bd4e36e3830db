#pragma once

#include <chrono>

namespace retrofx {

/// Accumulates elapsed time for reports and progress. No pixel may depend on it.
class Stopwatch {
public:
    using Clock = std::chrono::steady_clock;

    static double seconds_since(Clock::time_point start) {
        return std::chrono::duration<double>(Clock::now() - start).count();
    }

    /// Runs `work`, adds the time that it takes, and returns its result.
    template <typename Work>
    auto time(Work work) {
        const Interval interval{seconds_};
        return work();
    }

    double seconds() const { return seconds_; }

private:
    struct Interval {
        double& total;
        Clock::time_point start = Clock::now();

        ~Interval() { total += seconds_since(start); }
    };

    double seconds_ = 0;
};

}  // namespace retrofx
