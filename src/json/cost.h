#pragma once

#include "json/value.h"

namespace retrofx::json {

/// Charges the Budget for so many copies of a value and all that is in it.
void spend_on(const Value& value, std::size_t copies = 1);

}  // namespace retrofx::json
