#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.h"

namespace retrofx::scene {

/// A value that retrofx picked by itself. The summary and the report state each one.
struct Choice {
    std::string key;  ///< What was chosen, such as "grid".
    json::Value value;
    std::string message;  ///< A sentence with no full stop, such as "Found a grid of 320x180".
    std::string flag;     ///< What overrides it, such as "--grid".

    std::string summary() const { return message + "; " + flag + " overrides it"; }

    bool is_in(const std::vector<Choice>& choices) const {
        return std::ranges::count(choices, message, &Choice::message) > 0;
    }
};

inline bool has_choice(const std::vector<Choice>& choices, std::string_view key) {
    return std::ranges::count(choices, key, &Choice::key) > 0;
}

}  // namespace retrofx::scene
