#pragma once

#include <filesystem>
#include <set>

#include "jobs/options/render_request.h"
#include "media/segments/segment.h"

namespace retrofx::jobs {

/// Everything that determines a render's frames and audio, independent of where its files are.
/// `join` refuses segments whose fingerprints differ. It hashes every input in full.
std::vector<media::FingerprintField> segment_fingerprint(
    const RenderRequest& request, const preset::Preset& preset,
    const preset::Composition& composition, const std::set<std::filesystem::path>& inputs);

}  // namespace retrofx::jobs
