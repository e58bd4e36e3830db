#include "jobs/outputs/claims.h"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "io/commit.h"
#include "io/root.h"

namespace retrofx::jobs {

namespace fs = std::filesystem;

bool Claims::Sequence::writes(const std::string& file_name) const {
    const std::optional<FrameIndex> frame = name.frame_named(file_name);
    return frame && (!frames || frames->contains(*frame));
}

void Claims::add_file(const std::string& name, Purpose purpose, std::size_t owner) {
    files_.emplace(resolved(followed(name)), Claim{name, owner, purpose});
}

void Claims::add_output(const media::Output& output, std::optional<FrameRange> frames,
                        std::size_t owner) {
    for (const auto& [file, guard] : output.format->files(output.name)) {
        files_.emplace(resolved(followed(file)), Claim{file, owner, Purpose::Media, guard});
    }
    if (!output.format->is_sequence()) return;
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

const Claims::Claim* Claims::replacing(const fs::path& file) const {
    const std::optional<FileId> id = id_of(file);
    if (!id) return of(file);
    if (!existing_) existing_ = find_existing();
    return existing_->contains(*id) ? &existing_->at(*id) : nullptr;
}

std::map<FileId, Claims::Claim> Claims::find_existing() const {
    std::map<FileId, Claim> existing;
    for (const auto& [real, claim] : files_) {
        if (const auto id = id_of(real); id && claim.name != "-") existing.emplace(*id, claim);
    }
    std::set<fs::path> folders;
    for (const auto& [start, sequence] : sequences_) folders.insert(start.parent_path());
    for (const fs::path& folder : folders) {
        std::error_code missing;
        for (const fs::path& file : fs::directory_iterator(folder, missing)) {
            stop_if_interrupted();
            const Claim* claim = of_frame(file);
            if (claim == nullptr) continue;
            if (const auto id = id_of(file)) existing.emplace(*id, *claim);
        }
    }
    return existing;
}

const Claims::Claim* Claims::extending(const media::SequencePattern& input) const {
    const fs::path folder = resolved(input.folder());
    // Paths sort by component, so a folder's contents directly follow it.
    const auto is_under = [&](const fs::path& path) {
        return std::ranges::mismatch(path, folder).in2 == folder.end();
    };
    std::set<std::string> patterns;
    for (auto each = sequences_.lower_bound(folder);
         each != sequences_.end() && is_under(each->first); ++each) {
        const auto& [start, sequence] = *each;
        if (start.parent_path() != folder) continue;
        patterns.insert(sequence.claim.name);
        const FrameRange certain = sequence.frames.value_or(FrameRange{0, 1});
        for (FrameIndex frame = certain.begin; frame < certain.end; ++frame) {
            stop_if_interrupted();
            if (input.matches(sequence.name.path_of(frame).filename())) return &sequence.claim;
        }
    }
    for (auto each = files_.lower_bound(folder); each != files_.end() && is_under(each->first);
         ++each) {
        const auto& [real, claim] = *each;
        if (real.parent_path() != folder || patterns.contains(claim.name)) continue;
        if (input.would_play(real.filename())) return &claim;
    }
    return nullptr;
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
