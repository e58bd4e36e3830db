#include "io/wildcards.h"

#include <algorithm>

#include <fnmatch.h>

#include "base/strings.h"

namespace retrofx {

std::string with_lowercase_extension(const std::string& name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return name.substr(0, dot) + lower_case(name.substr(dot));
}

bool fits_wildcards(const std::string& name, const std::string& pattern) {
    const auto fits = [&](const std::string& wanted) {
        return ::fnmatch(wanted.c_str(), name.c_str(), FNM_PERIOD) == 0 ||
               ::fnmatch(with_lowercase_extension(wanted).c_str(),
                         with_lowercase_extension(name).c_str(), FNM_PERIOD) == 0;
    };
    std::string literal;
    for (const char each : pattern) {
        if (each == '[' || each == '\\') literal += '\\';
        literal += each;
    }
    return fits(pattern) || (literal != pattern && fits(literal));
}

}  // namespace retrofx
