#pragma once

// Helper passes that hosts add before and after their programs.

#include "hosts/host_context.h"

namespace retrofx::hosts {

graph::ImageId add_program(const HostContext& host, Size size, PixelFormat format,
                           graph::Program program);

/// Adds an image that holds a later program's previous frame, with unbounded feedback. Connect it
/// with Graph::keep_for_next_frame.
graph::ImageId add_feedback(const HostContext& host, Size size, PixelFormat format);

/// The image delayed by one frame. It is transparent black in the first frame.
graph::ImageId delayed(const HostContext& host, graph::ImageId image);

/// Flips the image vertically, for formats whose origin is at the bottom.
graph::ImageId flipped(const HostContext& host, graph::ImageId image);

/// Composites over black, for formats whose shaders ignore alpha and would show hidden colour.
graph::ImageId over_black(const HostContext& host, graph::ImageId image);

/// A 1x1 image of one colour.
graph::ImageId solid(const HostContext& host, Vec4 color);

enum class Alpha { Ignored, Straight };
enum class Rows { TopFirst, BottomFirst };

/// Converts a program's final image to the form that other effects read.
graph::ImageId finished(const HostContext& host, graph::ImageId image, Alpha alpha, Rows rows);

/// Year, month from 1, day from 1, and seconds of the day. Time 0 is the start of 2000-01-01.
graph::Signal date_at(const graph::Signal& seconds);

}  // namespace retrofx::hosts
