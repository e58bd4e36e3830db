#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/render/frame_choice.h"
#include "jobs/scene_request.h"
#include "jobs/size_cap/request.h"

namespace retrofx::jobs {

/// The parsed options of one render, from a command line or a manifest. Paths are stored as they
/// were written, because reports show them that way, and are relative to folder().
struct RenderRequest {
    SceneRequest scene;
    std::vector<media::Output> outputs;
    FrameChoice frames;
    std::optional<std::string> report;  ///< "-" is passed to JobCallbacks::print_report.
    bool mute = false;
    size_cap::Request fit;
    std::string device;  ///< Empty for the default device.

    /// The text of every value that was given, by the option's key. Batch records and segment
    /// fingerprints are made from it.
    std::map<std::string, std::vector<std::string>> given;

    /// The manifest's folder. Empty for a command line.
    const std::filesystem::path& folder() const { return scene.preset.folder; }

    /// The path by which to open a file that the request names.
    std::string path_of(const std::string& name) const { return folder() / name; }
    media::Output path_of(const media::Output& output) const {
        return {path_of(output.name), output.format};
    }
};

}  // namespace retrofx::jobs
