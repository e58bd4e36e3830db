#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx {

/// The command, the preset or an input is wrong. The user can mend it.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request was sound but the work failed: a full disk, no driver, a missing encoder.
class WorkError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Checks an invariant in every build type: a wrong file is worse than none.
void expect(bool holds, std::string_view invariant);

/// The system's words for an errno value.
std::string system_message(int error_number);

/// `text` in double quotes, shortened if long, with control characters made visible.
std::string quote(std::string_view text);

/// `"a", "b" or "c"`.
std::string quote_choices(const std::vector<std::string>& choices);

/// A message's ending for an unknown name: the closest of `known`, or else the choices.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace retrofx
