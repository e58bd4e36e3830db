#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"

namespace retrofx::render {

/// The totals for all passes with the same label and size.
struct PassTiming {
    std::string label;
    Size size;
    std::int64_t runs = 0;
    double areas = 0;               ///< The sum of the image fractions that the runs drew.
    std::optional<double> seconds;  ///< Unset on a GPU, where timing each pass would stall it.
};

/// The busy time of each thread, in seconds. Threads overlap, so the sum can exceed the wall time.
struct Timings {
    double decode = 0;
    double draw = 0;
    double encode = 0;

    // These are included in `draw`.
    double compile = 0;
    double readback = 0;
    std::vector<PassTiming> passes;

    void add(const PassTiming& more) {
        const auto same = std::ranges::find_if(passes, [&](const PassTiming& pass) {
            return pass.size == more.size && pass.label == more.label;
        });
        if (same == passes.end()) return passes.push_back(more);
        same->runs += more.runs;
        same->areas += more.areas;
        if (more.seconds) same->seconds = same->seconds.value_or(0) + *more.seconds;
    }

    void operator+=(const Timings& more) {
        decode += more.decode;
        draw += more.draw;
        encode += more.encode;
        compile += more.compile;
        readback += more.readback;
        for (const PassTiming& pass : more.passes) add(pass);
    }
};

}  // namespace retrofx::render
