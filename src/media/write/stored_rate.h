#pragma once

#include "media/write/sink.h"

namespace retrofx::media {

/// The rate that is left of `fps` once a format has dropped the frames that browsers would slow
/// down. Equal frames may merge as well.
double stored_fps(Format format, Rational fps);

}  // namespace retrofx::media
