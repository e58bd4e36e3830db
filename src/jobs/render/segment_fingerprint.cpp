#include "jobs/render/segment_fingerprint.h"

#include <algorithm>

#include "io/input_file.h"
#include "io/standard_input.h"
#include "jobs/digests.h"
#include "jobs/options/render_option.h"
#include "jobs/version.h"
#include "json/write.h"
#include "media/sha256.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

/// 64 bits are enough to catch mistakes, and short enough to show in messages.
constexpr std::size_t kDigestDigits = 16;

std::string digest_of(const std::vector<std::string>& texts) {
    if (texts.empty()) return "none";
    return media::sha256_of_text(json::to_line(json::to_array(texts))).substr(0, kDigestDigits);
}

/// The name under which a file is hashed, so that swapping two files' contents changes the digest.
/// Only paths inside the preset's folder are the same on every machine, so any other file goes by
/// its base name.
std::string portable_name(const fs::path& file, const preset::Request& request) {
    if (request.input_path() == file) return "-i";
    const fs::path folder =
        fs::absolute(request.folder / request.preset).parent_path().lexically_normal();
    const fs::path within = fs::absolute(file).lexically_normal().lexically_relative(folder);
    return *within.begin() == ".." ? file.filename() : within;
}

std::string inputs_digest(const std::set<fs::path>& files, const preset::Request& request) {
    std::vector<std::string> lines;
    if (request.input && request.input->starts_with(kBuiltinPrefix))
        lines.push_back(*request.input);
    if (request.input == kStandardInput) lines.push_back(media::sha256_of_file(kStandardInput));
    for (const fs::path& file : files_among(files)) {
        if (file == request.preset_file()) continue;
        lines.push_back(digest_of_file(file) + portable_name(file, request));
    }
    std::ranges::sort(lines);
    return digest_of(lines);
}

std::string value_of(const RenderOption& option, const RenderRequest& request) {
    const auto given = request.given.find(option.key);
    if (given == request.given.end()) return option.is_switch() ? "off" : "none";
    return option.is_repeatable ? digest_of(given->second) : given->second.back();
}

}  // namespace

std::vector<media::FingerprintField> segment_fingerprint(const RenderRequest& request,
                                                         const preset::Preset& preset,
                                                         const preset::Composition& composition,
                                                         const std::set<fs::path>& inputs) {
    const preset::Request& preset_request = request.scene.preset;
    const std::optional<fs::path> file = preset_request.preset_file();
    std::vector<media::FingerprintField> fields{
        {"retrofx version", build_id()},
        {"preset", file ? digest_of_file(*file).substr(0, kDigestDigits) : preset_request.preset},
        {"seed", json::to_line(preset.settings["seed"].number())},
        {"size", to_string(composition.size)},
    };
    for (const RenderOption* option : options_for(kRenderCommand)) {
        if (option->impact != Impact::Output) continue;
        fields.push_back({option->name(), value_of(*option, request)});
    }
    fields.push_back({"input content", inputs_digest(inputs, preset_request)});
    return fields;
}

}  // namespace retrofx::jobs
