#include "jobs/render/segment_fingerprint.h"

#include <algorithm>

#include "io/input_file.h"
#include "jobs/digests.h"
#include "jobs/version.h"
#include "json/write.h"
#include "media/sha256.h"
#include "preset/document.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

/// 64 bits: it guards against slips, and is shown in messages.
constexpr std::size_t kDigestDigits = 16;

std::string digest_of(const std::vector<std::string>& texts) {
    if (texts.empty()) return "none";
    return media::sha256_of_text(json::to_line(json::to_array(texts))).substr(0, kDigestDigits);
}

/// Names tell apart two files that have swapped contents. Only those within the preset's folder
/// are the same on every machine.
std::string portable_name(const fs::path& file, const preset::Request& request) {
    if (request.input == file) return "-i";
    const fs::path folder = fs::absolute(request.preset).parent_path().lexically_normal();
    const fs::path within = fs::absolute(file).lexically_normal().lexically_relative(folder);
    return *within.begin() == ".." ? file.filename() : within;
}

std::string inputs_digest(const std::set<fs::path>& files, const preset::Request& request) {
    std::vector<std::string> lines;
    if (request.input && request.input->starts_with(kBuiltinPrefix))
        lines.push_back(*request.input);
    for (const fs::path& file : files_among(files)) {
        if (file == request.preset) continue;
        lines.push_back(digest_of_file(file) + portable_name(file, request));
    }
    std::ranges::sort(lines);
    return digest_of(lines);
}

}  // namespace

std::vector<media::FingerprintField> segment_fingerprint(const RenderRequest& request,
                                                         const preset::Preset& preset,
                                                         const preset::Composition& composition,
                                                         const std::set<fs::path>& inputs) {
    const preset::Request& asked = request.scene.preset;
    const auto on_or_off = [](bool flag) { return flag ? "on" : "off"; };
    return {
        {"retrofx version", build_id()},
        {"preset", preset::names_file(asked.preset)
                       ? digest_of_file(asked.preset).substr(0, kDigestDigits)
                       : asked.preset},
        {"seed", json::to_line(preset.settings["seed"].number())},
        {"size", to_string(composition.size)},
        {"--trim", asked.trim.value_or("none")},
        {"--grid", asked.grid.value_or("none")},
        {"--audio-track", asked.audio_track.value_or("none")},
        {"--duration", asked.duration.value_or("none")},
        {"--set", digest_of(asked.sets)},
        {"--mute", on_or_off(request.mute)},
        {"--no-fuse", on_or_off(request.scene.no_fuse)},
        {"input content", inputs_digest(inputs, asked)},
    };
}

}  // namespace retrofx::jobs
