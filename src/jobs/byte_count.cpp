#include "jobs/byte_count.h"

#include <cmath>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx::jobs {
namespace {

constexpr double kMaxBytes = 1e15;

/// Returns 0 for an unknown unit. "mb" is read as megabytes, never megabits.
double bytes_in(const std::string& unit) {
    if (unit.empty() || unit == "b" || unit == "byte" || unit == "bytes") return 1;
    const std::size_t prefix = std::string_view("kmg").find(unit.front());
    if (prefix == std::string_view::npos) return 0;
    const std::string rest = unit.substr(1);
    const double base = rest.empty() || rest == "b" ? 1000 : rest == "i" || rest == "ib" ? 1024 : 0;
    return std::pow(base, prefix + 1);
}

}  // namespace

std::int64_t read_byte_count(const json::Value& value, const std::string& subject) {
    double bytes = value.is_number() ? value.number() : 0;
    bool has_unit = false;
    if (value.is_text()) {
        const std::string text = lower_case(trim(value.text()));
        const std::size_t unit_at = text.find_last_of("0123456789.") + 1;
        const std::string unit(trim(text.substr(unit_at)));
        has_unit = !unit.empty();
        bytes = parse_number(text.substr(0, unit_at)).value_or(0) * bytes_in(unit);
    }
    if (bytes < 1 || bytes > kMaxBytes) {
        value.fail_expecting(subject, "a size such as 3MB, 2.5MB, 500kB or 10MiB");
    }
    if (!has_unit && bytes < 1000) {
        value.location.fail(fmt::format("{0} needs a unit: {1}MB, {1}kB or {1}B", subject, bytes));
    }
    // 4.1 is slightly less as a double, and 4.1MB must not lose a byte to truncation.
    return static_cast<std::int64_t>(bytes + 1e-3);
}

std::string in_units(std::int64_t bytes) {
    const auto count = static_cast<double>(bytes);
    if (bytes < 1000) return fmt::format("{} B", bytes);
    return bytes < 999'950 ? fmt::format("{:.1f} kB", count / 1e3)
                           : fmt::format("{:.2f} MB", count / 1e6);
}

}  // namespace retrofx::jobs
