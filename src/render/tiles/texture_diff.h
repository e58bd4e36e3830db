#pragma once

#include <cstdint>
#include <optional>

#include "gl/texture.h"
#include "render/tiles/change_map.h"

namespace retrofx::render {

/// Follows one texture, and compares it with what it last held if a reader asks.
class TextureDiff {
public:
    /// `upload` is null if it was drawn.
    void note_write(ImagePtr upload) {
        ++writes_;
        upload_ = std::move(upload);
    }

    std::int64_t writes() const { return writes_; }

    /// What the last write changed. Null if that is nearly all, or nobody asked about the one
    /// before.
    const ChangeMap* last_change(const gl::Texture& texture);

private:
    void look_at(const gl::Texture& texture);

    std::int64_t writes_ = 0;
    ImagePtr upload_;

    std::int64_t looked_at_ = 0;
    ImagePtr pixels_;
    std::optional<ChangeMap> change_;

    /// Comparing is wasted on grain or a moving camera, so it pauses for longer and longer.
    std::int64_t resumes_at_ = 0;
    std::int64_t pause_ = 1;
};

}  // namespace retrofx::render
