#include "render/tiles/texture_diff.h"

#include <algorithm>
#include <utility>

namespace retrofx::render {
namespace {

constexpr double kMaxChangedShare = 0.8;
constexpr std::int64_t kLongestPause = 32;

}  // namespace

const ChangeMap* TextureDiff::last_change(const gl::Texture& texture) {
    if (looked_at_ != writes_) look_at(texture);
    return change_ ? &*change_ : nullptr;
}

void TextureDiff::look_at(const gl::Texture& texture) {
    const ImagePtr before = std::exchange(pixels_, nullptr);
    const bool follows = std::exchange(looked_at_, writes_) == writes_ - 1;
    change_.reset();
    if (writes_ < resumes_at_ || bytes_per_pixel(texture.format()) == 0) return;

    pixels_ = upload_ ? upload_ : std::make_shared<Image>(texture.read(texture.format()));
    if (!follows || !before || before->format() != pixels_->format()) return;
    change_.emplace(*before, *pixels_);
    if (change_->share() <= kMaxChangedShare) {
        pause_ = 1;
        return;
    }
    change_.reset();
    resumes_at_ = writes_ + pause_;
    pause_ = std::min(2 * pause_, kLongestPause);
}

}  // namespace retrofx::render
