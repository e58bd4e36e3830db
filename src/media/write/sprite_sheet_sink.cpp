#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/frame_times.h"
#include "base/limits.h"
#include "io/peek.h"
#include "io/pending_file.h"
#include "media/write/formats.h"
#include "media/write/png_mark.h"
#include "media/write/sprite_atlases.h"
#include "png/encoder.h"

namespace retrofx::media {
namespace {

/// Each kind of atlas marks its sheet differently, so that it cannot replace the other kind's.
struct AtlasKind {
    WriteAtlas* write;
    std::string_view sheet_mark;
};
constexpr AtlasKind kJsonAtlas{json_atlas, "sprite sheet"};
constexpr AtlasKind kSpriteFrames{sprite_frames_atlas, "sprite frames"};

/// The texture size that WebGL and OpenGL ES support on every phone.
constexpr int kSafeSidePx = 4096;

/// The atlas is built in memory, at a few kilobytes per frame.
constexpr FrameIndex kMaxFrames = 65536;

/// The grid that needs the smallest texture, or nullopt if none is within the size limit.
std::optional<SheetGrid> grid_for(Size cell, FrameIndex frames) {
    const auto cost = [](const SheetGrid& grid) {
        return std::pair(grid.longer_side(), grid.size().area());
    };
    std::optional<SheetGrid> best;
    for (int columns = 1; columns <= limits::kPictureSide / cell.width; ++columns) {
        const FrameIndex rows = (frames + columns - 1) / columns;
        if (rows > limits::kPictureSide / cell.height) continue;
        const SheetGrid grid{cell, columns, static_cast<int>(rows)};
        if (limits::allows(grid.size()) && (!best || cost(grid) <= cost(*best))) best = grid;
    }
    return best;
}

/// The largest number under `too_large` that fits, or 0.
template <typename Fits>
std::int64_t largest_fitting(std::int64_t too_large, Fits fits) {
    std::int64_t fitting = 0;
    while (too_large - fitting > 1) {
        const std::int64_t middle = (fitting + too_large) / 2;
        (fits(middle) ? fitting : too_large) = middle;
    }
    return fitting;
}

[[noreturn]] void refuse_as_too_large(const std::string& name, Size cell, FrameIndex frames) {
    const std::int64_t max_frames = largest_fitting(
        frames, [&](FrameIndex fewer) { return grid_for(cell, fewer).has_value(); });
    const std::int64_t widest = largest_fitting(cell.width, [&](std::int64_t width) {
        const std::int64_t height = (width * cell.height + cell.width - 1) / cell.width;
        return grid_for({static_cast<int>(width), static_cast<int>(height)}, frames).has_value();
    });
    throw InputError(fmt::format(
        "the sprite sheet of {} is too large for a texture, with {} frames of {}: keep at most {} "
        "frames (--duration, --trim or --fps){}",
        quote(name), frames, to_string(cell), max_frames,
        widest > 0 ? fmt::format(", or use --size {}x or less", widest) : ""));
}

std::string sheet_image_of(const std::string& atlas_name) {
    return atlas_name.substr(0, atlas_name.rfind('.')) + ".png";
}

class SpriteSheetSink final : public FrameSink {
public:
    SpriteSheetSink(const std::string& name, SinkSettings settings, const AtlasKind& kind)
        : settings_(std::move(settings)),
          kind_(kind),
          atlas_file_(name),
          image_file_(sheet_image_of(name)) {}

    void write(const Frame& frame) override {
        const FrameIndex number = cells_.empty() ? settings_.frames.begin : cells_.back().end;
        expect(frame.rgba->size() == settings_.size && settings_.frames.contains(number),
               "a frame with a place in the sheet");
        if (!cells_.empty() && is_in_between(number) &&
            std::ranges::equal(frame.rgba->bytes(), images_.back()->bytes())) {
            ++cells_.back().end;
            return;
        }
        cells_.push_back({number, number + 1});
        images_.push_back(frame.rgba);
    }

    Written finish() override {
        const SheetGrid grid = grid_for(settings_.size, std::ssize(cells_)).value();
        const std::string image =
            with_mark(png::encode(take_sheet(grid), effort_of(settings_)), kind_.sheet_mark);
        const std::string atlas =
            kind_.write(grid, cells_, settings_, image_file_.destination().filename());
        image_file_.write(image);
        atlas_file_.write(atlas);

        Written written{grid.size(), std::ssize(image) + std::ssize(atlas)};
        written.length =
            Length{std::ssize(cells_),
                   FrameTimes(settings_.fps, settings_.timestamps).seconds_of(settings_.frames)};
        if (grid.longer_side() > kSafeSidePx) {
            written.warnings.push_back(fmt::format(
                "{} is {}; some phones load no texture over {} pixels a side",
                quote(image_file_.destination().string()), to_string(grid.size()), kSafeSidePx));
        }
        return written;
    }

    void commit() override {
        image_file_.commit();
        atlas_file_.commit();
    }

private:
    /// Whether the frame was drawn only to fill an animated input's longer delay.
    bool is_in_between(FrameIndex frame) const {
        return !settings_.timestamps.empty() &&
               !std::ranges::binary_search(settings_.timestamps, frame, {}, &Timestamp::frame);
    }

    Image take_sheet(const SheetGrid& grid) {
        Image sheet = Image::cleared(grid.size());
        // Unused cells are black in an opaque sheet, which then needs no alpha channel.
        if (settings_.opaque)
            std::fill_n(sheet.row<std::uint32_t>(0), grid.size().area(), 0xff000000);
        for (FrameIndex cell = 0; cell < std::ssize(images_); ++cell) {
            const Offset corner = grid.corner_of(cell);
            for (int y = 0; y < grid.cell.height; ++y) {
                std::copy_n(images_[cell]->row<std::uint32_t>(y), grid.cell.width,
                            sheet.row<std::uint32_t>(corner.y + y) + corner.x);
            }
        }
        images_.clear();
        return sheet;
    }

    SinkSettings settings_;
    AtlasKind kind_;
    PendingFile atlas_file_;
    PendingFile image_file_;
    std::vector<FrameRange> cells_;
    std::vector<ImagePtr> images_;
};

template <const AtlasKind& kind>
std::unique_ptr<FrameSink> open_sprite_sheet_sink(const std::string& name,
                                                  const SinkSettings& settings) {
    const FrameIndex frames = settings.frames.count();
    if (frames > kMaxFrames) {
        throw InputError(
            fmt::format("the atlas {} would list {} frames: keep at most {} "
                        "(--duration, --trim or --fps)",
                        quote(name), frames, kMaxFrames));
    }
    if (!grid_for(settings.size, frames)) refuse_as_too_large(name, settings.size, frames);
    return std::make_unique<SpriteSheetSink>(name, settings, kind);
}

/// The atlas from "meta" to its end, without whitespace. Empty unless retrofx wrote it.
std::string atlas_meta(const std::filesystem::path& file) {
    constexpr std::size_t kMetaBytes = 16384;
    std::string text = peek_end(file, kMetaBytes);
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    const std::size_t start = text.find(R"("meta":{"app":"retrofx",)");
    return start == std::string::npos ? "" : text.substr(start);
}

/// An atlas with no "version" is from retrofx 0.2, whose image had no mark.
bool is_image_of_old_atlas(const std::filesystem::path& image) {
    const auto fits = [&](const char* extension) {
        const std::string meta =
            atlas_meta(std::filesystem::path(image).replace_extension(extension));
        const auto number_after = [&](std::string_view key) {
            const std::size_t at = meta.find(key);
            if (at == std::string::npos) return 0;
            return static_cast<int>(std::strtol(&meta[at + key.size()], nullptr, 10));
        };
        return !meta.empty() && meta.find(R"("version":)") == std::string::npos &&
               is_bare_png(image, {number_after(R"("w":)"), number_after(R"("h":)")});
    };
    return fits(".json") || fits(".JSON");
}

bool is_own_atlas(const std::filesystem::path& atlas) {
    return !atlas_meta(atlas).empty();
}

bool is_own_sheet_image(const std::filesystem::path& image) {
    return has_mark(image, kJsonAtlas.sheet_mark) || is_image_of_old_atlas(image);
}

std::vector<OutputFile> sprite_sheet_files(const std::string& name) {
    return {{name, {"a sprite sheet's atlas", is_own_atlas}},
            {sheet_image_of(name), {"a sprite sheet's image", is_own_sheet_image}}};
}

std::vector<OutputFile> sprite_frames_files(const std::string& name) {
    const auto is_own_resource = [](const std::filesystem::path& resource) {
        return peek_end(resource, kSpriteFramesMark.size()) == kSpriteFramesMark;
    };
    const auto is_own_image = [](const std::filesystem::path& image) {
        return has_mark(image, kSpriteFrames.sheet_mark);
    };
    return {{name, {"a SpriteFrames resource", is_own_resource}},
            {sheet_image_of(name), {"a SpriteFrames' sheet", is_own_image}}};
}

}  // namespace

Format sprite_sheet_format() {
    return {
        .name = "sprite-sheet",
        .title = "sprite sheet",
        .extension = ".json",
        .open = open_sprite_sheet_sink<kJsonAtlas>,
        .has_speed = true,
        .is_lossless = true,
        .files = sprite_sheet_files,
        .preview = Preview::Image,
        .preview_file = 1,
    };
}

Format sprite_frames_format() {
    Format format = sprite_sheet_format();
    format.name = "sprite-frames";
    format.title = "Godot SpriteFrames";
    format.extension = ".tres";
    format.open = open_sprite_sheet_sink<kSpriteFrames>;
    format.files = sprite_frames_files;
    return format;
}

}  // namespace retrofx::media
