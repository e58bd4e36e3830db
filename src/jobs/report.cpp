#include "jobs/report.h"

#include <cmath>

#include "jobs/version.h"

namespace retrofx::jobs {
namespace {

using json::Array;
using json::Object;

double to_the_millisecond(double seconds) {
    return std::round(seconds * 1000) / 1000;
}

Object output_of(const Delivered& delivered) {
    return {
        {"path", delivered.output.name},
        {"format", to_string(delivered.output.format)},
        {"size", Array{delivered.written.size.width, delivered.written.size.height}},
        {"bytes", delivered.written.bytes},
        {"first_frame", delivered.frames.begin},
        {"frames", delivered.frame_count},
        {"fps", delivered.fps.value()},
        {"duration", delivered.seconds()},
        {"sound", delivered.written.has_sound},
        {"fit", delivered.fit ? delivered.fit->report() : json::Value()},
    };
}

}  // namespace

json::Value report_of(const RenderResult& result) {
    Array outputs;
    for (const Delivered& delivered : result.outputs) {
        outputs.emplace_back(output_of(delivered));
    }
    return Object{
        {"retrofx", version()},
        {"preset", result.preset},
        {"renderer", result.renderer},
        {"size", Array{result.size.width, result.size.height}},
        {"fps", result.fps.value()},
        {"frames", result.frame_count},
        {"duration", seconds_at(result.frame_count, result.fps)},
        {"outputs", outputs},
        {"timings", Object{{"total", to_the_millisecond(result.seconds_taken)},
                           {"decode", to_the_millisecond(result.timings.decode)},
                           {"draw", to_the_millisecond(result.timings.draw)},
                           {"encode", to_the_millisecond(result.timings.encode)}}},
        {"warnings", json::to_array(result.warnings)},
        {"unanswered", json::to_array(result.unanswered)},
    };
}

}  // namespace retrofx::jobs
