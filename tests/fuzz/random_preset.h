#pragma once

#include "base/hash.h"
#include "json/value.h"

namespace retrofx::test {

/// A short, tiny preset drawn from the catalogue's tables, which names only the files of
/// ExampleFiles. Each value fits its row, though some may rule each other out.
json::Value random_preset(Seed seed);

/// With one or two values made extreme, of another kind, misspelt or left out.
json::Value mutated(json::Value preset, Seed seed);

}  // namespace retrofx::test
