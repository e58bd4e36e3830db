#pragma once

#include "base/sampling.h"

namespace retrofx::gl {

/// Creates an OpenGL sampler object, which the caller deletes.
unsigned make_sampler(Sampling sampling);

}  // namespace retrofx::gl
