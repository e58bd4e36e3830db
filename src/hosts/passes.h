#pragma once

// The small passes that hosts put round their programs.

#include "hosts/host_context.h"

namespace retrofx::hosts {

graph::ImageId add_program(const HostContext& host, Size size, PixelFormat format,
                           graph::Program program);

/// What a later program drew in the frame before, however far back that reaches. Close it with
/// Graph::keep_for_next_frame.
graph::ImageId add_feedback(const HostContext& host, Size size, PixelFormat format);

/// The image as it was one frame before; transparent black in the first.
graph::ImageId delayed(const HostContext& host, graph::ImageId image);

/// Upside down, for a format whose origin is at the bottom.
graph::ImageId flipped(const HostContext& host, graph::ImageId image);

/// Opaque, for a format whose shaders expect no alpha, and would show the colour that it hides.
graph::ImageId over_black(const HostContext& host, graph::ImageId image);

/// One pixel.
graph::ImageId solid(const HostContext& host, Vec4 color);

enum class Alpha { Ignored, Straight };
enum class Rows { TopFirst, BottomFirst };

/// A program's last image, as a picture that other effects can read.
graph::ImageId finished(const HostContext& host, graph::ImageId image, Alpha alpha, Rows rows);

/// Year, month from 1, day from 1, and seconds of the day. Time 0 is the start of 2000-01-01.
graph::Signal date_at(const graph::Signal& seconds);

}  // namespace retrofx::hosts
