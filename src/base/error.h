#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx {

/// An error in the command, the preset or an input, which the user can fix.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A failure of a valid request, such as a full disk, no driver or a missing encoder.
class WorkError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws std::logic_error if an invariant is broken. Release builds check too, because a wrong
/// output is worse than none.
void expect(bool holds, std::string_view invariant);

/// The system's error message for an errno value.
std::string system_message(int error_number);

/// Returns `text` in double quotes, truncated if long, with control characters escaped.
std::string quote(std::string_view text);

/// Formats a list as `"a", "b" or "c"`.
std::string quote_choices(const std::vector<std::string>& choices);

/// A suffix for an "unknown name" message. It suggests the closest of `known`, or else lists them.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace retrofx
