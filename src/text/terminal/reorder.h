#pragma once

#include "text/terminal/screen.h"

namespace retrofx::text {

/// Reverses each row's right-to-left runs, moving the cursor with them, and joins Arabic letters.
/// Rows still start at the left, and box-drawing characters stay in their columns.
void reorder_bidi(Screen& screen);

}  // namespace retrofx::text
