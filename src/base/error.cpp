#include "base/error.h"

#include <algorithm>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx {
namespace {

constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kMaxChoicesListed = 24;

/// Levenshtein distance, with a swap of adjacent characters counted as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector rows(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                rows[i][j] = i + j;
                continue;
            }
            rows[i][j] = std::min({rows[i - 1][j] + 1, rows[i][j - 1] + 1,
                                   rows[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                rows[i][j] = std::min(rows[i][j], rows[i - 2][j - 2] + 1);
            }
        }
    }
    return rows.back().back();
}

/// Ranks `name` as a correction of `typed`, both in lower case. Returns nullopt if they are
/// unrelated.
std::optional<std::size_t> distance_if_alike(std::string_view typed, std::string_view name) {
    const auto [shorter, longer] = std::minmax({typed.size(), name.size()});
    // One edit per four letters counts as a typo. With more, unrelated words start to match.
    const std::size_t max_edits = longer < 3 ? 0 : std::max<std::size_t>(longer / 4, 1);
    if (longer - shorter <= max_edits) {
        const std::size_t edits = edit_distance(typed, name);
        if (edits <= max_edits) return edits;
    }
    // A prefix, such as "scan" for "scanlines", ranks after any typo.
    if (typed.size() >= 4 && name.starts_with(typed)) return longer;
    return std::nullopt;
}

}  // namespace

void expect(bool holds, std::string_view invariant) {
    if (!holds) throw std::logic_error(fmt::format("internal error: expected {}", invariant));
}

std::string system_message(int error_number) {
    return std::generic_category().message(error_number);
}

std::string quote(std::string_view text) {
    std::string result = "\"";
    for (const char each : text) {
        const auto byte = static_cast<unsigned char>(each);
        if (result.size() > kLongestQuote && !is_utf8_continuation(each)) return result + "...\"";
        if (byte < 0x20 || byte == 0x7f) {
            result += fmt::format("\\x{:02x}", byte);
        } else {
            result += each;
        }
    }
    return result + '"';
}

std::string quote_choices(const std::vector<std::string>& choices) {
    std::string result;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (index > 0) result += index + 1 == choices.size() ? " or " : ", ";
        result += quote(choices[index]);
    }
    return result;
}

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
    const std::string typed = lower_case(unknown.substr(0, kLongestQuote));
    const std::string* closest = nullptr;
    std::size_t min_distance = 0;
    for (const std::string& name : known) {
        const std::optional<std::size_t> distance = distance_if_alike(typed, lower_case(name));
        if (distance && (closest == nullptr || *distance < min_distance)) {
            min_distance = *distance;
            closest = &name;
        }
    }
    if (closest != nullptr) return fmt::format("; did you mean {}?", quote(*closest));
    if (known.empty() || known.size() > kMaxChoicesListed) return "";
    return "; expected " + quote_choices(known);
}

}  // namespace retrofx
