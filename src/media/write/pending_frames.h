#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "io/commit.h"
#include "io/pending_file.h"
#include "media/write/numbered_name.h"

namespace retrofx::media {

/// Numbered files that appear only when all are complete. One PendingFile per frame would use
/// memory for every frame, so a single PendingFile supplies the unique prefix of all temporary
/// names.
class PendingFrames {
public:
    PendingFrames(NumberedName name, FrameIndex first)
        : name_(std::move(name)), anchor_(name_.path_of(first)), waiting_{first, first} {}

    ~PendingFrames() {
        for (; !waiting_.empty(); ++waiting_.begin) std::remove(temporary(waiting_.begin).c_str());
    }

    FrameIndex next() const { return waiting_.end; }

    void add(std::string_view bytes) {
        const FrameIndex frame = waiting_.end++;
        const std::filesystem::path destination = name_.path_of(frame);
        refuse_irregular_file(destination);
        write_temporary(temporary(frame), destination, bytes);
    }

    void commit() {
        move_into_place(waiting_.count(), [this, first = waiting_.begin](std::size_t i) {
            const FrameIndex frame = first + static_cast<FrameIndex>(i);
            return Move{temporary(frame), name_.path_of(frame)};
        });
    }

private:
    std::string temporary(FrameIndex frame) const {
        return fmt::format("{}.{}", anchor_.temporary().string(), frame);
    }

    NumberedName name_;
    PendingFile anchor_;
    FrameRange waiting_;
};

}  // namespace retrofx::media
