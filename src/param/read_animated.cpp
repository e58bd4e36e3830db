#include "param/read_animated.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/color.h"
#include "base/error.h"
#include "base/strings.h"
#include "param/expression.h"
#include "param/keyframes.h"

namespace retrofx::param {
namespace {

std::string range_rule(const Spec& spec, const std::string& subject) {
    return fmt::format("{} must {} from {} to {}", subject,
                       spec.kind == Kind::Integer  ? "be a whole number"
                       : spec.kind == Kind::Number ? "be"
                                                   : "have numbers",
                       spec.min, spec.max);
}

std::string culprit_of(const json::Value& value) {
    return value.is_text() ? quote(value.text()) : "this";
}

/// Adds the range check to a constant that depends on the picture's size. A length that is too
/// small only because the picture is small passes, and is raised to the minimum later.
Animated checked_when_measured(const Animated& constant, const Spec& spec,
                               const std::string& subject, const json::Value& value, Scope& scope) {
    const auto checked = [constant, min = spec.min, max = spec.max, kind = spec.kind,
                          is_length = spec.unit != Unit::None, rule = range_rule(spec, subject),
                          culprit = culprit_of(value),
                          location = scope.location_of(value)](const Moment& moment) {
        const Vec4 result = constant.at(moment);
        for (int i = 0; i < component_count(kind); ++i) {
            const double part = kind == Kind::Integer ? std::round(result[i]) : result[i];
            if (part <= max && (part >= min || (is_length && result[i] > 0))) continue;
            location.fail(fmt::format("{}, but {} comes to {:.6g} in a picture of {}", rule,
                                      culprit, result[i], to_string(moment.ruler.size)));
        }
        return result;
    };
    return {constant.depends(), checked, constant.measures()};
}

class AnimatedReader {
public:
    AnimatedReader(const Spec& spec, const std::string& subject) : spec_(spec), subject_(subject) {}

    Animated read(const json::Value& written, Scope& written_scope) const {
        const auto [value, scope] = written_scope.resolve(written);
        if (&value != &written && value.is_object()) {
            // Keyframes can refer to further vars. The scope reads each once, and detects cycles.
            const std::string name = written.text().substr(2, written.text().size() - 3);
            return written_scope.animated(name, spec_.kind, written.location);
        }
        Animated animated = value.is_object()           ? keys(value, scope)
                            : spec_.kind == Kind::Point ? point(value, scope)
                            : spec_.kind == Kind::Color ? color(value, scope)
                                                        : number(value, scope);
        if (animated.is_known()) check_range(animated.at({}), value, scope);
        return animated;
    }

private:
    [[noreturn]] void reject(const json::Value& value) const {
        value.fail_expecting(subject_, forms_of(spec_));
    }

    void check_range(const Vec4& constant, const json::Value& value, Scope& scope) const {
        for (int i = 0; i < component_count(spec_.kind); ++i) {
            const bool is_whole = std::abs(constant[i] - std::round(constant[i])) < 1e-9;
            if (constant[i] >= spec_.min && constant[i] <= spec_.max &&
                (is_whole || spec_.kind != Kind::Integer)) {
                continue;
            }
            const std::string actual = fmt::format("{:.15g}", constant[i]);
            const bool is_obvious =
                value.is_number() || (value.is_text() && value.text() == actual);
            scope.location_of(value).fail(
                fmt::format("{}, {} {}", range_rule(spec_, subject_),
                            is_obvious ? "not" : "but " + culprit_of(value) + " comes to", actual));
        }
    }

    Animated number(const json::Value& value, Scope& scope) const {
        if (value.is_number()) return Animated(Vec4{value.number()});
        if (!value.is_text()) reject(value);
        const std::string formula = scope.interpolate(value);
        if (const auto plain = parse_number(formula)) return Animated(Vec4{*plain});
        return compile_expression(formula, value.location, scope);
    }

    Animated point(const json::Value& value, Scope& scope) const {
        if (value.is_array() && value.items().size() == 2) return components(value, scope, {});
        if (!value.is_text() || !is_identifier(value.text())) reject(value);
        return scope.animated(value.text(), Kind::Point, value.location);
    }

    Animated color(const json::Value& value, Scope& scope) const {
        if (value.is_array() && (value.items().size() == 3 || value.items().size() == 4)) {
            return components(value, scope, {0, 0, 0, 1});
        }
        if (!value.is_text()) reject(value);
        const std::string name = scope.interpolate(value);
        if (const auto parsed = parse_color(name)) return Animated(*parsed);
        if (scope.has(name)) return scope.animated(name, Kind::Color, value.location);

        std::vector<std::string> known = css_color_names();
        for (std::string& var : scope.names()) known.push_back(std::move(var));
        std::string hint = suggest(name, known);
        if (hint.empty()) hint = R"(; write "#rrggbb", a CSS name, or [r, g, b] from 0 to 1)";
        scope.location_of(value).fail(quote(name) + " is not a colour" + hint);
    }

    Animated components(const json::Value& list, Scope& scope, Vec4 rest) const {
        const Spec element{.min = spec_.min, .max = spec_.max};
        const std::string subject = "each part of " + subject_;
        std::vector<Animated> parts;
        Depends depends = Depends::OnNothing;
        Measures measures = Measures::Nothing;
        for (const json::Value& item : list.items()) {
            parts.push_back(AnimatedReader(element, subject).read(item, scope));
            depends = std::max(depends, parts.back().depends());
            measures = std::max(measures, parts.back().measures());
        }
        return {depends,
                [parts = std::move(parts), rest](Moment moment) {
                    Vec4 result = rest;
                    for (std::size_t i = 0; i < parts.size(); ++i) {
                        moment.ruler.is_along_x = i == 0;
                        result[i] = parts[i].at(moment)[0];
                    }
                    return result;
                },
                measures};
    }

    Animated keys(const json::Value& object, Scope& scope) const {
        if (object.members().empty()) reject(object);
        for (const json::Member& member : object.members()) {
            if (member.key == "keys") continue;
            member.location.fail(fmt::format(R"({} must be {} or {{"keys": [...]}}, but has {})",
                                             subject_, forms_of(spec_), quote(member.key)));
        }
        const json::Value& list = *object.find("keys");
        if (!list.is_array() || list.items().empty()) {
            list.fail_expecting(R"("keys")", "a list of [seconds, value]");
        }
        Budget::spend(Cost::Settings, list.items().size());
        std::vector<Key> result;
        for (const json::Value& item : list.items()) result.push_back(key(item, scope));
        return through_keys(std::move(result));
    }

    Key key(const json::Value& item, Scope& scope) const {
        if (!item.is_array() || item.items().size() < 2 || item.items().size() > 3) {
            item.fail_expecting("a key", "[seconds, value] or [seconds, value, easing]");
        }
        const json::Array& parts = item.items();
        const Spec time{.min = -kFar, .max = kFar, .freedom = Depends::OnClip};
        return {read_animated(time, "a key's time", parts[0], scope), read(parts[1], scope),
                parts.size() == 3 ? easing(parts[2], scope) : find_easing("linear"),
                scope.location_of(item)};
    }

    static Easing easing(const json::Value& value, Scope& scope) {
        if (!value.is_text()) value.fail_expecting("an easing", quote_choices(easing_names()));
        const std::string name = scope.interpolate(value);
        const Easing found = find_easing(name);
        if (found == nullptr) {
            scope.location_of(value).fail("there is no easing " + quote(name) +
                                          suggest(name, easing_names()));
        }
        return found;
    }

    const Spec& spec_;
    const std::string& subject_;
};

}  // namespace

Animated read_animated(const Spec& spec, const std::string& subject, const json::Value& value,
                       Scope& scope) {
    Animated animated = AnimatedReader(spec, subject).read(value, scope);
    if (animated.measures() == Measures::Percentage && spec.unit == Unit::None) {
        scope.location_of(value).fail(
            fmt::format("{} is not a length or a position, so it takes no percentage; write {}",
                        subject, forms_of(spec)));
    }
    if (animated.depends() > spec.freedom) {
        scope.location_of(value).fail(subject +
                                      (animated.depends() == Depends::OnTime
                                           ? " is constant, so it cannot change over time"
                                           : " is constant, so it cannot use duration or noise()"));
    }
    if (animated.depends() == Depends::OnNothing && !animated.is_known()) {
        animated = checked_when_measured(animated, spec, subject, value, scope);
    }
    return {animated.depends(),
            [animated, min = spec.min, max = spec.max, kind = spec.kind](const Moment& moment) {
                Vec4 result = animated.at(moment);
                for (int i = 0; i < component_count(kind); ++i) {
                    result[i] = std::clamp(result[i], min, max);
                    if (kind == Kind::Integer) result[i] = std::round(result[i]);
                }
                return result;
            },
            animated.measures()};
}

}  // namespace retrofx::param
