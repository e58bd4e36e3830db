#pragma once

#include <optional>

#include "jobs/render/rendition.h"
#include "media/write/formats.h"

namespace retrofx::jobs {

/// The size and rate at which an output is drawn, unless a limit lowers them.
struct OutputDefaults {
    Size size;
    int stride = 1;  ///< Keeps about one frame in this many.
    Decimation decimation;
    std::optional<scene::Choice> size_choice;  ///< Set if the size is not the composition's.
    std::optional<scene::Choice> rate_choice;  ///< Likewise for the rate.
};

/// A GIF or a WebP is shown in a page, so it takes no more of the footage's size and rate than a
/// page needs. Other outputs keep the composition's, as does any size or rate that was asked for.
OutputDefaults defaults_for(const RenderInputs& job, const media::Format& format,
                            FrameRange frames);

/// The grid whose cells should stay even: the composition's, or that of enlarged pixel art that the
/// preset leaves as it is. It may analyse the footage.
Size visible_grid(const preset::Composition& composition);

/// Whether an effect chose the grid to suit the size, in place of the footage's own.
inline bool has_chosen_grid(const scene::Scene& scene) {
    return has_choice(scene.choices, "columns") || has_choice(scene.choices, "rows");
}

/// The size for a page of a picture that would otherwise have `size`. It is never larger.
Size page_size(Size size, Size grid);

/// The aspect ratio to scale `size` by. The grid's is preferred, because rounding an already
/// rounded size could leave a thin bar.
Size shape_of(Size size, Size grid);

Size with_width(Size shape, int width);
Size with_height(Size shape, int height);

}  // namespace retrofx::jobs
