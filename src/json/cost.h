#pragma once

#include "json/value.h"

namespace retrofx::json {

/// Charges the Budget for `copies` copies of a value, including its children.
void spend_on(const Value& value, std::size_t copies = 1);

}  // namespace retrofx::json
