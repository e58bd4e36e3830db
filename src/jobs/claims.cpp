#include "jobs/claims.h"

#include <fmt/core.h>

#include "base/commit.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/root.h"

namespace retrofx::jobs {

namespace fs = std::filesystem;

bool Claims::Sequence::writes(const std::string& file_name) const {
    const std::optional<FrameIndex> frame = name.frame_named(file_name);
    return frame && (!frames || frames->contains(*frame));
}

void Claims::add_file(const std::string& name, std::size_t owner) {
    files_.emplace(resolved(followed(name)), Claim{name, owner});
}

void Claims::add_output(const media::Output& output, std::optional<FrameRange> frames,
                        std::size_t owner) {
    for (const std::string& name : media::names_written(output)) add_file(name, owner);
    if (output.format != media::Format::PngSequence) return;
    const media::NumberedName name = media::NumberedName::parse(output.name).value();
    sequences_.emplace(resolved(output.name).parent_path() / name.before(),
                       Sequence{{output.name, owner}, name, frames});
}

void Claims::for_each(const std::function<void(const Claim&)>& visit) const {
    for (const auto& [real, claim] : files_) visit(claim);
}

void Claims::drop_if(const std::function<bool(const Claim&)>& is_dropped) {
    std::erase_if(files_, [&](const auto& each) { return is_dropped(each.second); });
    std::erase_if(sequences_, [&](const auto& each) { return is_dropped(each.second.claim); });
}

const Claims::Claim* Claims::of(const fs::path& file) const {
    const fs::path real = resolved(file);
    return files_.contains(real) ? &files_.find(real)->second : of_frame(real);
}

const Claims::Claim* Claims::of_frame(const fs::path& real, const Sequence* besides) const {
    const std::string name = real.filename();
    for (std::size_t number = 0; number < name.size(); ++number) {
        if (name[number] < '0' || name[number] > '9') continue;
        const fs::path start = real.parent_path() / name.substr(0, number);
        for (auto [each, end] = sequences_.equal_range(start); each != end; ++each) {
            const Sequence& sequence = each->second;
            if (&sequence != besides && sequence.writes(name)) return &sequence.claim;
        }
    }
    return nullptr;
}

std::optional<std::pair<Claims::Claim, Claims::Claim>> Claims::first_clash() const {
    for (const auto& [real, claim] : files_) {
        stop_if_interrupted();
        const Claim& first = files_.lower_bound(real)->second;
        if (&first != &claim) return std::pair(first, claim);
        if (const Claim* other = of_frame(real)) return std::pair(*other, claim);
    }
    // "walk%d.png" and "walk1%d.png" both have a "walk10.png".
    std::map<fs::path, int> counts;
    for (const auto& [start, sequence] : sequences_) ++counts[start.parent_path()];
    for (const auto& [start, sequence] : sequences_) {
        const fs::path folder = start.parent_path();
        if (counts[folder] == 1) continue;
        const FrameRange certain = sequence.frames.value_or(FrameRange{0, 1});
        for (FrameIndex frame = certain.begin; frame < certain.end; ++frame) {
            stop_if_interrupted();
            const fs::path file = folder / sequence.name.path_of(frame).filename();
            if (const Claim* other = of_frame(file, &sequence)) {
                return std::pair(*other, sequence.claim);
            }
        }
    }
    return std::nullopt;
}

std::string describe_clash(const Claims::Claim& first, const Claims::Claim& second) {
    if (first.name == second.name) return quote(first.name);
    return fmt::format("one file, as {} and {}", quote(first.name), quote(second.name));
}

}  // namespace retrofx::jobs
