#include "effects/world/sprite_atlas.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

constexpr int kShelfWidth = 4096;

template <typename Channel>
void copy_premultiplied(const Image& sprite, Offset corner, Image& atlas) {
    constexpr double kFull = std::numeric_limits<Channel>::max();
    for (int y = 0; y < sprite.size().height; ++y) {
        const auto* from = sprite.row<Channel>(y);
        std::uint8_t* to = atlas.row(corner.y + y) + std::ptrdiff_t{4} * corner.x;
        for (int i = 0; i < 4 * sprite.size().width; ++i) {
            const double alpha = i % 4 == 3 ? 1 : from[i - i % 4 + 3] / kFull;
            to[i] = static_cast<std::uint8_t>(std::lround(255 * alpha * from[i] / kFull));
        }
    }
}

}  // namespace

SpriteAtlas::SpriteAtlas(const std::vector<const param::Setting*>& paths) {
    std::vector<std::pair<Image, Offset>> placed;
    Size size{1, 1};
    Offset next{1, 1};
    for (const param::Setting* path : paths) {
        if (texels.contains(path->text())) continue;
        Image sprite = path->location.blame([&] { return media::read_still(path->path()); });
        const auto [width, height] = sprite.size();
        if (next.x > 1 && next.x + width > kShelfWidth) next = {1, size.height};
        size = larger(size, {next.x + width + 1, next.y + height + 1});
        if (!limits::allows(size)) {
            path->fail(
                fmt::format("together the sprites need {}, which is past the limit for a picture",
                            to_string(size)));
        }
        const Vec2 corner = to_vec2({next.x, next.y});
        texels[path->text()] = {corner, corner + to_vec2(sprite.size())};
        placed.emplace_back(std::move(sprite), next);
        next.x += width + 1;
    }

    Image atlas = Image::cleared(size);
    for (const auto& [sprite, corner] : placed) {
        const bool is_deep = sprite.format() == PixelFormat::Rgba16;
        (is_deep ? copy_premultiplied<std::uint16_t>
                 : copy_premultiplied<std::uint8_t>)(sprite, corner, atlas);
    }
    image = std::make_shared<const Image>(std::move(atlas));
}

}  // namespace retrofx::effects
