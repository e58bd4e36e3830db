#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// One sample of `image` for each pixel of `size`. It is read through a warp, so the stages before
/// it are fused into its pass, and need no full-size texture.
ImageId subsampled(const Builder& builder, ImageId image, Size size);

/// A subsampled copy of about `rows` rows, for a glow or a trail to be computed from. A small
/// picture is returned as it is.
Picture low_resolution(const Builder& builder, const Picture& picture, int rows);

/// The key "resolution", with which an effect offers such a copy. `subject` is what it computes.
param::Spec resolution_param(const std::string& subject);

/// The picture at the resolution that the key asks for.
Picture at_resolution(const Builder& builder, const Picture& picture);

}  // namespace retrofx::effects
