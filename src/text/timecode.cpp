#include "text/timecode.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::text {

std::string format_timecode(std::string_view format, double seconds, Rational fps) {
    const auto whole = static_cast<std::int64_t>(seconds + kTimeSlack);
    const std::int64_t hour = whole / 3600 % 24;
    const FrameIndex frame =
        frame_showing(std::max(seconds - static_cast<double>(whole), 0.0), fps);

    std::string result;
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%')) {
        const bool is_padded = !format.substr(at).starts_with("%-");
        const std::string_view field = format.substr(at, is_padded ? 2 : 3);
        const auto digits = [&](std::int64_t count) {
            return fmt::format("{:0{}}", count, is_padded ? 2 : 1);
        };
        result += format.substr(0, at);
        switch (field.size() > 1 ? field.back() : '\0') {
            case 'H': result += digits(hour); break;
            case 'I': result += digits((hour + 11) % 12 + 1); break;
            case 'M': result += digits(whole / 60 % 60); break;
            case 'S': result += digits(whole % 60); break;
            case 'f': result += digits(frame); break;
            case 'p': result += hour < 12 ? "AM" : "PM"; break;
            case '%': result += '%'; break;
            default:
                throw InputError(fmt::format(
                    "a timecode has no field at {}; use %H, %I, %M, %S, %f or %p, or %% for a %",
                    quote(format.substr(at))));
        }
        format.remove_prefix(at + field.size());
    }
    return result += format;
}

double parse_time_of_day(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    bool is_valid = parts.size() == 1 || parts.size() == 3;
    double seconds = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const double count = parse_number(parts[i]).value_or(-1);
        is_valid = is_valid && count >= 0 && (i == 0 || count < 60);
        seconds = seconds * 60 + count;
    }
    if (is_valid && seconds <= limits::kSeconds) return seconds;
    throw InputError(fmt::format(R"({} is not a time such as "19:42:10", or up to {} seconds)",
                                 quote(text), limits::kSeconds));
}

}  // namespace retrofx::text
