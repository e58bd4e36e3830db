#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/image.h"
#include "base/sampling.h"
#include "base/time.h"
#include "graph/signal.h"

namespace retrofx::graph {

enum class ImageId : std::size_t {};

/// What an image's four channels mean, which decides how it is filtered.
enum class AlphaMode {
    Opaque,       ///< Alpha is 1 everywhere, so hardware filtering is correct.
    Transparent,  ///< Straight alpha, which is premultiplied for filtering.
    Data,         ///< Arbitrary values, filtered directly and not clamped to 0..1.
};

/// How a stage reads an input called `name`. The first two let the planner fuse the two stages.
enum class Access {
    /// `name_color()` is the input's pixel at the same position. An input with an offset or a
    /// different size is not scaled, and is transparent outside its bounds.
    Pixel,
    /// The shader defines `vec2 name_position(vec2 uv, Params p)`, and `name_color()` is the
    /// input's colour at that position.
    Warp,
    /// Random access: `name_color(uv)` is bilinear, `name_texel(ivec2)` is unfiltered, and both
    /// clamp to the edge. `name_size` is in pixels.
    Texture,
};

struct Input {
    std::string name;
    ImageId image{};
    Access access = Access::Pixel;
    Offset offset;  ///< For Pixel access: the position of the input's top-left corner.
};

enum class Type { Bool, Int, Float, Vec2, Vec3, Vec4 };

/// A member of the shader's Params. It is passed as floats, so integers are exact up to 2^24.
struct Uniform {
    std::string name;
    Type type = Type::Float;
    Signal signal;
};

inline Uniform flag(std::string name, bool is_set) {
    return {std::move(name), Type::Bool, is_set ? 1.0 : 0.0};
}

/// A GLSL function, `vec4 shade(vec2 uv, Params p)`. It may also use:
///   kSize        its image's size in pixels
///   kWarped      whether it is drawn through a warp, so that uv need not be a pixel's centre
///   pixel_span   how much of uv the pixel being drawn covers, to filter fine detail by
///   block_uv     the centre of the 2x2 pixels that may be drawn together, for smooth terms
///   #include "lib/NAME.glsl"
struct Stage {
    std::string shader;   ///< A path under shaders/, or empty if `prelude` is the whole source.
    std::string prelude;  ///< Generated GLSL to prepend, such as a table of weights.
    std::vector<Input> inputs;
    std::vector<Uniform> uniforms;
    bool texelwise = false;       ///< Valid only at its pixel centres, so never fused into a warp.
    bool stays_in_range = false;  ///< Output is within 0..1 but for rounding, so is not clamped.
};

/// Frames that the CPU can supply at their own size, or averaged by area down to any smaller one.
struct Footage {
    using Reader = std::function<ImagePtr(FrameIndex, Size)>;

    Size size;
    std::function<Reader()> open;
};

/// An image supplied by the CPU. The reader returns the same pointer while the pixels are
/// unchanged.
struct Feed {
    using Reader = std::function<ImagePtr(FrameIndex)>;

    std::function<Reader()> open;  ///< Called on first use, so never during validation.
    bool is_animated = false;
    /// What `open` reads, if it is footage. Feeds with the same pointer can share one reader.
    std::shared_ptr<const Footage> footage;

    static Feed of(std::shared_ptr<const Footage> footage, Size size);
};

struct Texture {
    ImageId image{};
    Sampling sampling;
};

/// A complete vertex and fragment shader pair, which is never fused. It draws one quad over
/// transparent black with no blending. Attributes 0 and 1 are the corner, from (0, 0) to (1, 1).
struct Program {
    /// Each starts with its #version line. They declare `uniform vec4 values[RETROFX_VALUE_COUNT]`,
    /// and read `values` below as the vec4s RETROFX_VALUE_0, RETROFX_VALUE_1...
    std::string vertex;
    std::string fragment;
    std::vector<Texture> textures;  ///< For the samplers texture0, texture1...
    std::vector<Signal> values;
};

/// Feedback: the previous frame's output of a later stage or program. It starts as transparent
/// black.
struct History {
    ImageId source{};
    /// The number of past frames that can affect the source. If unset, a partial render must
    /// pre-roll from the start of the clip.
    std::optional<FrameIndex> window;
};

/// Selects one of two same-sized images by frame number. The other is not drawn.
struct Switch {
    FrameRange range;
    ImageId inside{};
    ImageId outside{};
};

struct Node {
    std::string label;
    Size size;
    AlphaMode alpha_mode = AlphaMode::Transparent;
    PixelFormat format = PixelFormat::Rgba8;  ///< The texture format, if the node is stored.
    std::variant<Stage, Feed, Program, History, Switch> work;
};

/// The render graph: everything that a render draws, as plain data. A node reads only earlier
/// nodes.
class Graph {
public:
    ImageId add(Node node);

    ImageId add_still(std::string label, ImagePtr image, AlphaMode alpha_mode);
    ImageId add_switch(FrameRange range, ImageId inside, ImageId outside);

    /// Connects a History node to `source`, a later stage or program of the same size and format.
    void keep_for_next_frame(ImageId history, ImageId source);

    /// The number of earlier frames that a frame can depend on, or nullopt if it is unbounded.
    std::optional<FrameIndex> history_window() const;

    const Node& operator[](ImageId id) const { return nodes_[static_cast<std::size_t>(id)]; }

private:
    std::vector<Node> nodes_;
};

/// The common alpha mode of two images, or Transparent if they differ.
inline AlphaMode combined(AlphaMode a, AlphaMode b) {
    return a == b ? a : AlphaMode::Transparent;
}

}  // namespace retrofx::graph
