#pragma once

#include "text/terminal/screen.h"

namespace retrofx::text {

/// Turns each row's right-to-left runs round, with the cursor, and joins their Arabic letters.
/// Rows still start at the left, and box-drawing characters stay in their columns.
void reorder_bidi(Screen& screen);

}  // namespace retrofx::text
