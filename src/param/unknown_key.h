#pragma once

#include "json/value.h"

namespace retrofx::param {

/// The error for an unknown key or --set path.
class UnknownKey : public InputError {
public:
    UnknownKey(const json::Location& where, std::string_view message)
        : InputError(where.prefix(message)),
          is_from_set(where.origin && where.origin->name.starts_with("--set ")) {}

    bool is_from_set;
};

}  // namespace retrofx::param
