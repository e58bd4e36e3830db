#pragma once

#include "json/value.h"

namespace retrofx::param {

/// A key, or a path of --set, that names nothing.
class UnknownKey : public InputError {
public:
    UnknownKey(const json::Location& where, std::string_view message)
        : InputError(where.prefix(message)),
          is_from_set(where.origin && where.origin->name.starts_with("--set ")) {}

    bool is_from_set;
};

}  // namespace retrofx::param
