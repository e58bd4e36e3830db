#include "media/read/image/sprite_sheet.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "io/root.h"
#include "json/parse.h"
#include "media/read/image/still.h"
#include "media/read/sequence.h"

namespace retrofx::media {
namespace {

using json::Value;

struct Sprite {
    std::string name;
    ImagePtr sheet;
    Rect area;                ///< Its size is that of the upright sprite.
    bool is_rotated = false;  ///< It is stored a quarter turn clockwise.
    Rect trimmed;             ///< Its corner within the untrimmed size.
    double seconds = 0;
};

const Value& member_of(const Value& object, const char* key) {
    const Value* member = object.find(key);
    if (member == nullptr) object.location.fail(fmt::format("an atlas has {} here", quote(key)));
    return *member;
}

int whole_number(const Value& object, const char* key, int min, int max = limits::kPictureSide) {
    const Value& value = member_of(object, key);
    if (!value.is_number() || value.number() < min || value.number() > max)
        value.fail_expecting(quote(key), fmt::format("a number from {} to {}", min, max));
    return static_cast<int>(std::lround(value.number()));
}

const std::string& text_in(const Value& value, const char* subject) {
    if (!value.is_text()) value.fail_expecting(subject, "text");
    return value.text();
}

const json::Array& list_in(const Value& value, const char* subject) {
    if (!value.is_array()) value.fail_expecting(subject, "a list");
    return value.items();
}

Sprite read_sprite(std::string name, const Value& entry, const ImagePtr& sheet) {
    const Value& frame = member_of(entry, "frame");
    Sprite sprite{std::move(name),
                  sheet,
                  {{whole_number(frame, "x", 0), whole_number(frame, "y", 0)},
                   {whole_number(frame, "w", 0), whole_number(frame, "h", 0)}}};
    const Value* rotated = entry.find("rotated");
    sprite.is_rotated = rotated != nullptr && rotated->is_flag() && rotated->flag();
    const auto [corner, size] = sprite.area;
    if (corner.x + (sprite.is_rotated ? size.height : size.width) > sheet->size().width ||
        corner.y + (sprite.is_rotated ? size.width : size.height) > sheet->size().height) {
        frame.location.fail("this frame lies outside the image, which is " +
                            to_string(sheet->size()));
    }

    sprite.trimmed.size = size;
    if (const Value* whole = entry.find("sourceSize"))
        sprite.trimmed.size = {whole_number(*whole, "w", 0), whole_number(*whole, "h", 0)};
    if (const Value* part = entry.find("spriteSourceSize"))
        sprite.trimmed.corner = {whole_number(*part, "x", -limits::kPictureSide),
                                 whole_number(*part, "y", -limits::kPictureSide)};
    if (entry.find("duration") != nullptr)
        sprite.seconds = whole_number(entry, "duration", 0, 3'600'000) / 1000.0;
    return sprite;
}

/// `page` has the frames, and `image` is the name of their sheet.
void read_page(const Value& page, const Value& image, std::vector<Sprite>& sprites) {
    std::string name = text_in(image, R"("image")");
    std::ranges::replace(name, '\\', '/');
    // Aseprite writes the path that was typed or picked, which may be of another machine.
    const std::filesystem::path& folder = image.location.origin->folder;
    const bool is_absolute = name.starts_with('/') || name.find(":/") == 1;
    const bool is_beside =
        is_absolute || (Root::allows(folder / name, Use::Read) && !input_exists(folder / name));
    const std::filesystem::path path =
        folder / (is_beside ? std::filesystem::path(name).filename() : std::filesystem::path(name));
    const auto sheet = std::make_shared<const Image>(
        image.location.blame([&] { return read_still(path, ProfileUse::Ignore); }));
    Budget::spend(Cost::HeldBytes, sheet->bytes().size());

    const Value& frames = member_of(page, "frames");
    if (frames.is_object()) {
        for (const json::Member& each : frames.members())
            sprites.push_back(read_sprite(each.key, each.value, sheet));
        return;
    }
    for (const Value& each : list_in(frames, R"("frames")")) {
        const Value* own = each.find("filename");
        sprites.push_back(
            read_sprite(own != nullptr ? text_in(*own, R"("filename")") : "", each, sheet));
    }
}

std::vector<Sprite> read_sprites(const Value& atlas) {
    std::vector<Sprite> sprites;
    if (const Value* pages = atlas.find("textures")) {
        for (const Value& page : list_in(*pages, R"("textures")"))
            read_page(page, member_of(page, "image"), sprites);
        return sprites;
    }
    const Value& meta = member_of(atlas, "meta");
    read_page(atlas, member_of(meta, "image"), sprites);
    // PixiJS's multipack has an atlas for each page. The others' own links are not followed.
    if (const Value* others = meta.find("related_multi_packs")) {
        const json::Array& names = list_in(*others, R"("related_multi_packs")");
        if (names.size() > limits::kAtlasPages)
            others->location.fail(
                fmt::format("the atlas has more pages than the limit of {}", limits::kAtlasPages));
        for (const Value& name : names) {
            const Value page = name.location.blame([&] {
                return json::parse_file(name.location.origin->folder /
                                        text_in(name, "a page's name"));
            });
            read_page(page, member_of(member_of(page, "meta"), "image"), sprites);
        }
    }
    return sprites;
}

/// Aseprite, which times its frames, lists them in order. A packer lists them by name or by place.
std::vector<Sprite> in_playing_order(std::vector<Sprite> sprites) {
    if (std::ranges::any_of(sprites, [](const Sprite& each) { return each.seconds > 0; }))
        return sprites;
    std::multimap<std::string, Sprite> by_key;
    for (const Sprite& each : sprites) by_key.emplace(natural_sort_key(each.name), each);
    sprites.clear();
    for (auto& [key, sprite] : by_key) sprites.push_back(std::move(sprite));
    return sprites;
}

/// Aseprite's tags are ranges. A ping-pong does not repeat the frames at which it turns.
std::vector<Sprite> in_range(const std::vector<Sprite>& all, const Value& tag) {
    const int last = static_cast<int>(all.size()) - 1;
    const int from = whole_number(tag, "from", 0, last);
    std::vector<Sprite> sprites(all.begin() + from,
                                all.begin() + whole_number(tag, "to", from, last) + 1);
    const Value* written = tag.find("direction");
    const std::string direction = written != nullptr ? text_in(*written, R"("direction")") : "";
    if (direction.ends_with("reverse")) std::ranges::reverse(sprites);
    for (auto i = std::ssize(sprites) - 2; direction.starts_with("pingpong") && i > 0; --i)
        sprites.push_back(sprites[i]);
    return sprites;
}

/// TexturePacker's animations are lists of names.
std::vector<Sprite> in_list(const std::vector<Sprite>& all, const Value& names) {
    std::map<std::string_view, const Sprite*> by_name;
    for (const Sprite& each : all) by_name[each.name] = &each;
    std::vector<Sprite> sprites;
    for (const Value& name : list_in(names, "an animation")) {
        const auto found = by_name.find(text_in(name, "a frame's name"));
        if (found == by_name.end())
            name.location.fail("the atlas has no frame " + quote(name.text()));
        sprites.push_back(*found->second);
    }
    return sprites;
}

/// "hero/walk_03.png" gives "hero/walk".
std::string without_number(const std::string& name) {
    const std::string stem = name.substr(0, name.rfind('.'));
    return stem.substr(0, stem.find_last_not_of("0123456789_-/ ") + 1);
}

std::vector<Sprite> tagged(std::vector<Sprite> all, const Value& atlas, const std::string& tag) {
    std::vector<std::string> known;
    const Value* meta = atlas.find("meta");
    if (const Value* tags = meta != nullptr ? meta->find("frameTags") : nullptr) {
        for (const Value& each : list_in(*tags, R"("frameTags")")) {
            if (known.emplace_back(text_in(member_of(each, "name"), R"("name")")) == tag)
                return in_range(all, each);
        }
    }
    if (const Value* animations = atlas.find("animations");
        animations != nullptr && animations->is_object()) {
        for (const json::Member& each : animations->members()) {
            if (known.emplace_back(each.key) == tag) return in_list(all, each.value);
        }
    }
    if (known.empty()) {
        for (const Sprite& each : all) known.push_back(without_number(each.name));
        std::erase_if(all, [&](const Sprite& each) { return without_number(each.name) != tag; });
        if (!all.empty()) return in_playing_order(std::move(all));
    }
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    atlas.location.fail(fmt::format("the atlas has no tag {}{}", quote(tag), suggest(tag, known)));
}

class SpriteSheetDecoder final : public ImageDecoder {
public:
    SpriteSheetDecoder(std::vector<Sprite> sprites, const SpriteSheetOptions& options)
        : sprites_(std::move(sprites)) {
        info_.size = {1, 1};
        info_.has_alpha = true;
        for (const Sprite& each : sprites_) {
            info_.size = {std::max(info_.size.width, each.trimmed.size.width),
                          std::max(info_.size.height, each.trimmed.size.height)};
        }
        for (int play = 0; play < options.plays; ++play) {
            for (const Sprite& each : sprites_)
                info_.delays.push_back(options.fps ? 1 / *options.fps : each.seconds);
        }
        info_.display_size = info_.size;
    }

    Image frame(std::size_t index) override {
        const Sprite& sprite = sprites_[index % sprites_.size()];
        Image image = Image::cleared(info_.size, sprite.sheet->format());
        const auto pixel_bytes = static_cast<std::ptrdiff_t>(bytes_per_pixel(image.format()));
        // A smaller frame is centred.
        const int left =
            sprite.trimmed.corner.x + (info_.size.width - sprite.trimmed.size.width) / 2;
        const int top =
            sprite.trimmed.corner.y + (info_.size.height - sprite.trimmed.size.height) / 2;
        const auto [corner, size] = sprite.area;
        for (int y = std::max(-top, 0); y < std::min(size.height, info_.size.height - top); ++y) {
            const int end = std::min(size.width, info_.size.width - left);
            for (int x = std::max(-left, 0); x < end;) {
                const Offset from =
                    sprite.is_rotated ? Offset{size.height - 1 - y, x} : Offset{x, y};
                const int count = sprite.is_rotated ? 1 : end - x;
                std::copy_n(
                    sprite.sheet->row(corner.y + from.y) + (corner.x + from.x) * pixel_bytes,
                    count * pixel_bytes, image.row(top + y) + (left + x) * pixel_bytes);
                x += count;
            }
        }
        return image;
    }

private:
    std::vector<Sprite> sprites_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_sprite_sheet(const InputFile& file,
                                                const SpriteSheetOptions& options) {
    const Value atlas = json::parse_file(file.name());
    std::vector<Sprite> sprites = read_sprites(atlas);
    sprites = options.tag.empty() || sprites.empty()
                  ? in_playing_order(std::move(sprites))
                  : tagged(std::move(sprites), atlas, options.tag);
    if (sprites.empty()) atlas.location.fail("the atlas has no frames to play");
    if (std::ssize(sprites) * options.plays > limits::kSpriteFrames)
        atlas.location.fail(fmt::format("the animation plays more frames than the limit of {}",
                                        limits::kSpriteFrames));
    auto decoder = std::make_unique<SpriteSheetDecoder>(std::move(sprites), options);
    if (!limits::allows(decoder->info().size))
        atlas.location.fail("frames of " + to_string(decoder->info().size) +
                            " are past the limit for a picture");
    return decoder;
}

}  // namespace retrofx::media
