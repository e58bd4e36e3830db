#pragma once

#include <array>
#include <functional>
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
    Opaque,       ///< Colour with alpha 1 everywhere: the hardware can filter it.
    Transparent,  ///< Colour with straight alpha, which is premultiplied while it is filtered.
    Data,         ///< Any numbers: filtered as they are, and not clamped to 0..1.
};

/// How a stage reads an input called `name`. The first two let the planner fuse the two stages.
enum class Access {
    /// `name_color()` is the input's pixel under this one. An input of another size or with an
    /// offset lies pixel on pixel, and is transparent beyond its edges.
    Pixel,
    /// The shader defines `vec2 name_position(vec2 uv, Params p)`, and `name_color()` is the
    /// input there.
    Warp,
    /// Any number of reads: `name_color(uv)` is bilinear, `name_texel(ivec2)` is exact, and both
    /// repeat the edge. `name_size` is in pixels.
    Texture,
};

struct Input {
    std::string name;
    ImageId image{};
    Access access = Access::Pixel;
    Offset offset;  ///< For Pixel: where the input's corner lies in the stage.
};

enum class Type { Bool, Int, Float, Vec2, Vec3, Vec4 };

/// A member of the shader's Params. It travels as floats, so whole numbers are exact up to 2^24.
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
///   #include "lib/NAME.glsl"
struct Stage {
    std::string shader;   ///< A path under shaders/, unless the prelude is all of it.
    std::string prelude;  ///< Generated GLSL that goes before it, such as a table of weights.
    std::vector<Input> inputs;
    std::vector<Uniform> uniforms;
    bool texelwise = false;  ///< Right only at its own pixels' centres, so never warped directly.
    bool stays_in_range = false;  ///< Never leaves 0..1, which saves clamping it.
};

/// Pixels made on the CPU. While they stay the same, so does the pointer.
struct Feed {
    using Reader = std::function<ImagePtr(FrameIndex)>;

    std::function<Reader()> open;  ///< Called when the feed is first needed, so never to validate.
    bool is_animated = false;
};

/// A corner of a triangle. Its shader gets `color` and `detail`, interpolated.
struct Vertex {
    std::array<float, 2> position{};  ///< In the image's pixels.
    std::array<float, 4> color{};
    std::array<float, 4> detail{};

    bool operator==(const Vertex&) const = default;
};

/// Triangles made on the CPU, drawn in one call over transparent black, each over those before.
/// Colour is premultiplied. Edges are multisampled, so triangles that share one leave no seam.
struct Mesh {
    std::string shader;  ///< Under shaders/. It defines `vec4 shade(vec4 color, vec4 detail)`.
    std::string prelude;
    std::vector<ImageId> textures;  ///< For the samplers texture0, texture1...
    std::function<std::vector<Vertex>(FrameIndex)> triangles;
    bool is_animated = false;
};

struct Texture {
    ImageId image{};
    Sampling sampling;
};

/// A whole pair of shaders, which is never fused. It draws one quad over transparent black, with
/// no blending. Attributes 0 and 1 both hold the quad's corner, from (0, 0) to (1, 1).
struct Program {
    /// Each starts with its #version line. They declare `uniform vec4 values[RETROFX_VALUE_COUNT]`,
    /// and read `values` below as the vec4s RETROFX_VALUE_0, RETROFX_VALUE_1...
    std::string vertex;
    std::string fragment;
    std::vector<Texture> textures;  ///< For the samplers texture0, texture1...
    std::vector<Signal> values;
};

/// What a later stage or program drew in the frame before. It starts as transparent black.
struct History {
    ImageId source{};
    /// How many frames back a frame can still add anything at all to the source. Without this,
    /// a part of a render is run up from its start.
    std::optional<FrameIndex> window;
};

/// One of two images of one size, by frame. The other is not drawn at all.
struct Switch {
    FrameRange range;
    ImageId inside{};
    ImageId outside{};
};

struct Node {
    std::string label;
    Size size;
    AlphaMode alpha_mode = AlphaMode::Transparent;
    PixelFormat format = PixelFormat::Rgba8;  ///< Of its texture, if it is stored.
    std::variant<Stage, Feed, Mesh, Program, History, Switch> work;
};

/// Everything that a render draws, as plain data. A node reads only nodes added before it.
class Graph {
public:
    ImageId add(Node node);

    ImageId add_still(std::string label, ImagePtr image, AlphaMode alpha_mode);
    ImageId add_switch(FrameRange range, ImageId inside, ImageId outside);

    /// Closes a History node's circle. `source` is a stage or a program of its size and format.
    void keep_for_next_frame(ImageId history, ImageId source);

    /// How many frames before it a frame can depend on; nothing if there is no bound.
    std::optional<FrameIndex> history_window() const;

    const Node& operator[](ImageId id) const { return nodes_[static_cast<std::size_t>(id)]; }

private:
    std::vector<Node> nodes_;
};

/// Opaque if both are.
inline AlphaMode combined(AlphaMode a, AlphaMode b) {
    return a == b ? a : AlphaMode::Transparent;
}

}  // namespace retrofx::graph
