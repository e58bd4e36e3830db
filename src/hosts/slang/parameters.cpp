#include "hosts/slang/parameters.h"

#include <algorithm>

#include <fmt/core.h>

#include "hosts/slang/line.h"
#include "hosts/value_spec.h"

namespace retrofx::hosts::slang {
namespace {

constexpr std::size_t kMaxParameters = 4096;

/// Authors add headings to RetroArch's menu as unused parameters whose min equals their max.
bool is_heading(const Parameter& parameter, const Chain& chain) {
    const auto reads = [&](const Pass& pass) { return pass.uniforms.contains(parameter.name); };
    return parameter.min == parameter.max && std::ranges::none_of(chain.passes, reads);
}

double number_in(const Entry& entry, const std::string& name, std::vector<std::string>& warnings) {
    const std::optional<double> number = Line(entry.text).number();
    if (!number) {
        warnings.push_back(entry.location.prefix(
            fmt::format("{} must be a number, so {} counts as 0", name, quote(entry.text))));
    }
    return number.value_or(0);
}

}  // namespace

param::Table table_of(const Chain& chain, const Keys& values, std::vector<std::string>& warnings) {
    param::Table table;
    std::map<std::string, double> defaults;
    for (const Pass& pass : chain.passes) {
        for (const Parameter& each : pass.program->source.parameters) {
            const auto set = values.find(each.name);
            const auto [first, is_new] = defaults.try_emplace(each.name, each.initial);
            if (defaults.size() > kMaxParameters) {
                each.location.fail(
                    fmt::format("there are more than {} parameters", kMaxParameters));
            }
            if (first->second != each.initial && set == values.end()) {
                warnings.push_back(each.location.prefix(
                    fmt::format("{} was already declared with the default {}, which is kept",
                                quote(each.name), first->second)));
            }
            if (!is_new || is_heading(each, chain)) continue;

            const double initial =
                set == values.end() ? each.initial : number_in(set->second, each.name, warnings);
            table.push_back(spec_of({.name = each.name,
                                     .help = each.label,
                                     .initial = {Vec4{initial}},
                                     .min = each.min,
                                     .max = each.max}));
        }
    }
    return table;
}

}  // namespace retrofx::hosts::slang
