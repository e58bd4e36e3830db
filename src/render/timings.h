#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"

namespace retrofx::render {

/// The work of all the steps that have one label and size.
struct PassTiming {
    std::string label;
    Size size;
    std::int64_t runs = 0;
    double areas = 0;               ///< Each run adds the share of its image that it drew.
    std::optional<double> seconds;  ///< Unknown on a GPU, where waiting for each would slow it.
};

/// Seconds in which each thread was at work. They overlap, so their sum exceeds the wall time.
struct Timings {
    double decode = 0;
    double draw = 0;
    double encode = 0;

    // These are parts of `draw`.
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
