#pragma once

#include <chrono>

namespace retrofx {

/// For reports and progress only: no pixel may depend on a clock.
class Stopwatch {
public:
    using Clock = std::chrono::steady_clock;

    static double seconds_since(Clock::time_point start) {
        return std::chrono::duration<double>(Clock::now() - start).count();
    }

    /// Runs `work`, adds the time that it takes, and returns its result.
    template <typename Work>
    auto time(Work work) {
        const Lap lap{seconds_};
        return work();
    }

    double seconds() const { return seconds_; }

private:
    struct Lap {
        double& total;
        Clock::time_point start = Clock::now();

        ~Lap() { total += seconds_since(start); }
    };

    double seconds_ = 0;
};

}  // namespace retrofx
