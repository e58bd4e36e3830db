#pragma once

// Forwards to io/utf8.h, which new code includes instead.

#include "io/utf8.h"

namespace retrofx::text {

using retrofx::decode_utf8;
using retrofx::is_utf8;
using retrofx::kReplacement;

}  // namespace retrofx::text
