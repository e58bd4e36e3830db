#pragma once

#include <filesystem>
#include <set>

#include "jobs/render/render_job.h"
#include "media/segments/segment.h"

namespace retrofx::jobs {

/// All that decides a render's frames and sound, but not where its files lie. It reads the whole
/// of every input.
std::vector<media::FingerprintField> segment_fingerprint(
    const RenderRequest& request, const preset::Preset& preset,
    const preset::Composition& composition, const std::set<std::filesystem::path>& inputs);

}  // namespace retrofx::jobs
