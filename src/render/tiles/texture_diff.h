#pragma once

#include <cstdint>
#include <optional>

#include "gl/texture.h"
#include "render/tiles/change_map.h"

namespace retrofx::render {

/// Tracks the writes to one texture, and compares it with its previous contents on demand.
class TextureDiff {
public:
    /// `upload` is null if the texture was drawn instead of uploaded.
    void note_write(ImagePtr upload) {
        ++writes_;
        upload_ = std::move(upload);
    }

    std::int64_t writes() const { return writes_; }

    /// The cells that the last write changed. Returns null if nearly all did, or if this was not
    /// called after the previous write.
    const ChangeMap* last_change(const gl::Texture& texture);

private:
    void look_at(const gl::Texture& texture);

    std::int64_t writes_ = 0;
    ImagePtr upload_;

    std::int64_t looked_at_ = 0;
    ImagePtr pixels_;
    std::optional<ChangeMap> change_;

    /// Comparing is wasted on grain or camera motion, so it backs off exponentially.
    std::int64_t resumes_at_ = 0;
    std::int64_t pause_ = 1;
};

}  // namespace retrofx::render
