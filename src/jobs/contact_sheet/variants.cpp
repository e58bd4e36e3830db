#include "jobs/contact_sheet/variants.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "preset/document.h"

namespace retrofx::jobs {
namespace {

std::vector<std::string> split_values(std::string_view list) {
    std::vector<std::string> values;
    std::size_t start = 0;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const char each = list[i];
        if (each == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            if (each == '\\') ++i;
        } else if (each == '(' || each == '[' || each == '{') {
            ++depth;
        } else if (each == ')' || each == ']' || each == '}') {
            depth = std::max(depth - 1, 0);
        } else if (each == ',' && depth == 0) {
            values.emplace_back(trim(list.substr(start, i - start)));
            start = i + 1;
        }
    }
    if (is_quoted || depth > 0) {
        throw InputError(fmt::format(
            "--vary: {} leaves a bracket or a quote open; write such text as a JSON string",
            quote(list.substr(start))));
    }
    values.emplace_back(trim(list.substr(start)));
    return values;
}

/// The keys that flags set. Flags are applied after every --set, so varying such a key would have
/// no effect.
std::set<std::string> paths_fixed_by_flags(const preset::Request& request) {
    std::set<std::string> paths;
    if (request.trim) paths.insert("source.trim");
    for (const preset::KeyFlag& flag : request.key_flags) paths.insert(flag.key);
    return paths;
}

/// A look is a built-in preset that is made for footage, with a sample as its source, and has a
/// `strength` var.
bool is_look(const json::Value& preset) {
    const json::Value* source = preset.find("source");
    const json::Value* vars = preset.find("vars");
    return source != nullptr && source->find("grid") != nullptr && vars != nullptr &&
           vars->find("strength") != nullptr;
}

}  // namespace

Variation parse_variation(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0) {
        throw InputError("--vary takes PATH=a,b,c, such as bloom.radius=2,4,8, not " + quote(text));
    }
    return {text.substr(0, equals), split_values(std::string_view(text).substr(equals + 1))};
}

std::vector<Variant> varied(const preset::Request& base, const std::vector<Variation>& variations) {
    std::set<std::string> taken = paths_fixed_by_flags(base);
    std::vector<Variant> variants{{"", base}};
    for (const auto& [path, values] : variations) {
        if (!taken.insert(path).second) {
            throw InputError(fmt::format("--vary cannot change {}, which another flag sets", path));
        }
        if (variants.size() * values.size() > kMaxCells) {
            throw InputError(fmt::format("--vary makes more than {} cells", kMaxCells));
        }
        std::vector<Variant> product;
        for (const Variant& variant : variants) {
            for (const std::string& value : values) {
                const std::string assignment = path + '=' + value;
                Variant& next = product.emplace_back(variant);
                next.label += (next.label.empty() ? "" : "  ") + assignment;
                next.request.sets.push_back(assignment);
                ++next.request.varied_sets;
            }
        }
        variants = std::move(product);
    }
    return variants;
}

std::vector<Variant> looks(const preset::Request& base) {
    std::vector<Variant> variants{{"original", base}};
    variants.front().request.preset = "none";
    std::erase_if(variants.front().request.sets,
                  [](const std::string& set) { return set.starts_with("vars."); });

    for (const std::string& name : preset::builtin_names()) {
        const json::Value document = preset::read_builtin(name);
        if (!is_look(document)) continue;
        variants.push_back({name, base});
        variants.back().request.preset = name;
        std::optional<std::string>& original = variants.front().request.input;
        if (!original) original = document.find("source")->find("path")->text();
    }
    return variants;
}

}  // namespace retrofx::jobs
