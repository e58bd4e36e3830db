#include "jobs/batch/manifest/placeholders.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/budget.h"

namespace retrofx::jobs::batch {
namespace {

constexpr auto kNotFound = std::string_view::npos;

std::string as_part_of_name(std::string value) {
    if (value.find_first_not_of('.') == kNotFound)
        return std::string(std::max<std::size_t>(value.size(), 1), '_');
    for (std::size_t i = 0; i < value.size(); ++i) {
        const unsigned char byte = value[i];
        const std::size_t after_digits =
            byte == '%' ? value.find_first_not_of("0123456789", i + 1) : kNotFound;
        const bool numbers_frames = after_digits != kNotFound && value[after_digits] == 'd';
        if (byte < 0x20 || byte == '/' || byte == '\\' || numbers_frames) value[i] = '_';
    }
    return value;
}

}  // namespace

std::string Placeholders::in_path(const json::Value& path) const {
    std::string result;
    for (std::string_view rest = path.text(); !rest.empty();) {
        if (rest.starts_with("${"))
            path.location.fail("a manifest has no vars; write {name} with no $");
        const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if (is_doubled || rest.front() != '{') {
            result += rest.front();
            rest.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }
        const std::size_t end = rest.find('}');
        if (end == kNotFound) path.location.fail(R"(a { is never closed; "{{" writes one)");
        const std::string_view name = rest.substr(1, end - 1);
        const auto found = values_.find(name);
        if (found == values_.end()) {
            std::vector<std::string> known;
            known.reserve(values_.size());
            for (const auto& [each, value] : values_) known.push_back(each);
            path.location.fail(fmt::format("this job has no {} to put in its file name{}",
                                           quote(name), suggest(name, known)));
        }
        Budget::spend(Cost::TextBytes, found->second.size());
        result += as_part_of_name(found->second);
        rest.remove_prefix(end + 1);
    }
    return result;
}

std::string Placeholders::in_text(std::string_view text) const {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool opens = text[i] == '{' && (i == 0 || text[i - 1] != '$');
        const std::size_t end = opens ? text.find_first_of("{}", i + 1) : kNotFound;
        const auto found = end != kNotFound && text[end] == '}'
                               ? values_.find(text.substr(i + 1, end - i - 1))
                               : values_.end();
        if (found == values_.end()) {
            result += text[i];
        } else {
            Budget::spend(Cost::TextBytes, found->second.size());
            result += found->second;
            i = end;
        }
    }
    return result;
}

}  // namespace retrofx::jobs::batch
