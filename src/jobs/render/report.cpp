#include "jobs/render/report.h"

#include <cmath>

#include "jobs/version.h"

namespace retrofx::jobs {
namespace {

using json::Array;
using json::Object;

double to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

Object output_of(const std::string& name, const RenderedOutput& delivered) {
    return {
        {"path", name},
        {"format", delivered.output.format->name},
        {"size", Array{delivered.written.size.width, delivered.written.size.height}},
        {"bytes", delivered.written.bytes},
        {"first_frame", delivered.frames.begin},
        {"frames", delivered.frame_count},
        {"fps", delivered.fps},
        {"duration", delivered.seconds},
        {"hold", delivered.hold_seconds},
        {"sound", delivered.written.has_audio},
        {"stale_frames_removed", delivered.stale_frames_removed},
        {"choices", choices_of(delivered.choices)},
        {"fit", delivered.fit ? delivered.fit->report() : json::Value()},
    };
}

Array audio_tracks_of(const RenderResult& result, const std::filesystem::path& folder) {
    Array files;
    for (const media::AudioTracks& tracks : result.audio_tracks) {
        const auto path = folder.empty() ? tracks.path : tracks.path.lexically_proximate(folder);
        files.emplace_back(Object{{"path", path.string()},
                                  {"used", Array(tracks.used.begin(), tracks.used.end())},
                                  {"titles", json::to_array(tracks.titles)}});
    }
    return files;
}

Object pass_of(const render::PassTiming& pass) {
    return {
        {"name", pass.label},
        {"size", Array{pass.size.width, pass.size.height}},
        {"runs", pass.runs},
        {"redrawn", to_thousandths(pass.areas / static_cast<double>(pass.runs))},
        {"seconds", pass.seconds ? to_thousandths(*pass.seconds) : json::Value()},
    };
}

Object timings_of(const RenderResult& result) {
    Array passes;
    for (const render::PassTiming& pass : result.timings.passes) passes.emplace_back(pass_of(pass));
    return {
        {"total", to_thousandths(result.seconds_taken)},
        {"start", to_thousandths(result.seconds_to_start)},
        {"decode", to_thousandths(result.timings.decode)},
        {"draw", to_thousandths(result.timings.draw)},
        {"encode", to_thousandths(result.timings.encode)},
        {"compile", to_thousandths(result.timings.compile)},
        {"readback", to_thousandths(result.timings.readback)},
        {"passes", passes},
    };
}

}  // namespace

Array choices_of(const std::vector<scene::Choice>& choices) {
    Array list;
    for (const scene::Choice& choice : choices) {
        list.emplace_back(Object{{"key", choice.key},
                                 {"value", choice.value},
                                 {"message", choice.message},
                                 {"flag", choice.flag}});
    }
    return list;
}

json::Value report_of(const RenderRequest& request, const RenderResult& result) {
    Array outputs;
    for (std::size_t i = 0; i < result.outputs.size(); ++i) {
        outputs.emplace_back(output_of(request.outputs[i].name, result.outputs[i]));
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
        {"audio_tracks", audio_tracks_of(result, request.folder())},
        {"choices", choices_of(result.choices)},
        {"timings", timings_of(result)},
        {"warnings", json::to_array(result.warnings)},
        {"unanswered", json::to_array(result.unanswered)},
    };
}

}  // namespace retrofx::jobs
