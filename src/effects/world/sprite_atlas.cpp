#include "effects/world/sprite_atlas.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/world/raster.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

constexpr int kShelfWidth = 4096;

}  // namespace

SpriteAtlas::SpriteAtlas(const std::vector<const param::Setting*>& paths) {
    std::vector<std::pair<Image, Offset>> placed;
    Size size{1, 1};
    Offset next{1, 1};
    for (const param::Setting* path : paths) {
        if (texels.contains(path->text())) continue;
        const Image sprite = path->location.blame([&] { return media::read_still(path->path()); });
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
        placed.emplace_back(premultiplied(sprite), next);
        next.x += width + 1;
    }

    Image atlas = Image::cleared(size);
    for (const auto& [sprite, corner] : placed) {
        for (int y = 0; y < sprite.size().height; ++y)
            std::copy_n(sprite.row<Pixel>(y), sprite.size().width,
                        atlas.row<Pixel>(corner.y + y) + corner.x);
    }
    image = std::make_shared<const Image>(std::move(atlas));
}

}  // namespace retrofx::effects
