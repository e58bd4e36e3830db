#pragma once

#include <string_view>

#include "json/value.h"

namespace retrofx::tiled {

/// Converts Tiled's XML to the keys of its JSON format. A DTD is skipped, so the entities that it
/// declares are never expanded. Throws InputError.
json::Value parse_xml(std::string_view text, const json::Origin& origin);

}  // namespace retrofx::tiled
