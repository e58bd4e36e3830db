#include "param/scope.h"

#include <algorithm>
#include <cctype>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "json/write.h"
#include "param/read_animated.h"

namespace retrofx::param {
namespace {

/// Caches the last value, since many expressions may read one var in the same frame.
Animated memoized(const Animated& animated, Kind kind) {
    struct Memory {
        std::optional<Moment> moment;
        Vec4 value{};
    };
    return {animated.depends(),
            [animated, kind, memory = std::make_shared<Memory>()](Moment moment) {
                // A point sets this for each axis itself, so x and y can share the cached value.
                if (kind == Kind::Point) moment.ruler.is_along_x = false;
                if (memory->moment != moment) *memory = {moment, animated.at(moment)};
                return memory->value;
            },
            animated.measures()};
}

/// The maximum number of overrides listed in one message.
constexpr std::size_t kMaxOverridesNamed = 4;

bool is_var_name_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_';
}

/// The value as it would be typed after "=", shortened if it is long.
std::string as_typed(const json::Value& value) {
    const std::string quoted = quote(value.is_text() ? value.text() : json::to_line(value));
    return quoted.substr(1, quoted.size() - 2);
}

/// The values inside a list or an object.
std::vector<const json::Value*> children_of(const json::Value& value) {
    std::vector<const json::Value*> children;
    if (value.is_array()) {
        for (const json::Value& item : value.items()) children.push_back(&item);
    } else if (value.is_object()) {
        for (const json::Member& member : value.members()) children.push_back(&member.value);
    }
    return children;
}

bool is_from_flag(const json::Value& value) {
    return value.location.origin && value.location.origin->name.starts_with("--");
}

/// Adds a description, such as "--set vars.strength=1.5", of each nested value set by a flag.
void collect_flags(const json::Value& value, std::set<std::string>& found) {
    if (is_from_flag(value)) {
        found.insert(value.location.origin->name + '=' + as_typed(value));
        return;
    }
    for (const json::Value* child : children_of(value)) collect_flags(*child, found);
}

bool is_in_builtin(const json::Location& location) {
    return location.origin && location.origin->name.starts_with(kBuiltinPrefix);
}

}  // namespace

/// Looks up a var and marks it as being read, to detect circular definitions.
class Scope::Reading {
public:
    Reading(Scope& scope, const std::string& name, const json::Location& use) : scope_(scope) {
        const auto found = scope.vars_.find(name);
        if (found == scope.vars_.end()) {
            use.fail(
                fmt::format("there is no var {}{}", quote(name), suggest(name, scope.names())));
        }
        var_ = &found->second;
        if (var_->is_being_read) {
            use.fail(fmt::format("the var {} is defined in terms of itself", quote(name)));
        }
        if (scope.depth_ >= limits::kVarDepth) {
            use.fail(fmt::format("vars refer to each other more than {} deep", limits::kVarDepth));
        }
        var_->is_used = var_->is_being_read = true;
        ++scope.depth_;
    }
    ~Reading() {
        var_->is_being_read = false;
        --scope_.depth_;
    }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;

    Var* operator->() const { return var_; }

private:
    Scope& scope_;
    Var* var_ = nullptr;
};

void Scope::define(const std::string& name, json::Value value, Scope& home) {
    vars_[name] = {.value = std::move(value), .home = &home};
}

std::vector<std::string> Scope::names() const {
    std::vector<std::string> result;
    result.reserve(vars_.size());
    for (const auto& [name, var] : vars_) result.push_back(name);
    return result;
}

std::map<std::string, json::Location> Scope::unused() const {
    std::map<std::string, json::Location> result;
    for (const auto& [name, var] : vars_) {
        if (!var.is_used) result[name] = var.value.location;
    }
    return result;
}

Scope::Resolved Scope::resolve(const json::Value& value) {
    if (!value.is_text() || !value.text().starts_with("${") || !value.text().ends_with('}')) {
        return {value, *this};
    }
    const std::string name = value.text().substr(2, value.text().size() - 3);
    if (!is_identifier(name)) return {value, *this};
    const Reading var(*this, name, value.location);
    return var->home->resolve(var->value);
}

std::string Scope::interpolate(const json::Value& value) {
    if (value.is_number()) return fmt::format("{}", value.number());
    if (!value.is_text()) value.fail_expecting("a var that is put into text", "text or a number");

    std::string result;
    std::string_view rest = value.text();
    while (!rest.empty()) {
        if (rest.starts_with("$${")) {
            result += "${";
            rest.remove_prefix(3);
        } else if (rest.starts_with("${")) {
            const std::size_t end = rest.find('}');
            if (end == std::string_view::npos) {
                value.location.fail(R"("${" has no closing "}"; write "$${" for the text "${")");
            }
            const Reading var(*this, std::string(rest.substr(2, end - 2)), value.location);
            if (!var->text) var->text = var->home->interpolate(var->value);
            result += *var->text;
            rest.remove_prefix(end + 1);
        } else {
            result += rest.front();
            rest.remove_prefix(1);
        }
        if (result.size() > limits::kTextBytes) {
            value.location.fail(fmt::format("this text is longer than the limit of {} MiB",
                                            limits::kTextBytes >> 20U));
        }
    }
    Budget::spend(Cost::TextBytes, std::max(result.size(), value.text().size()));
    return result;
}

Animated Scope::animated(const std::string& name, Kind kind, const json::Location& use) {
    const Reading var(*this, name, use);
    if (!var->animated.contains(kind)) {
        const Spec unbounded{
            .kind = kind, .min = -kUnbounded, .max = kUnbounded, .unit = Unit::Grid};
        var->animated[kind] = memoized(
            read_animated(unbounded, "the var " + quote(name), var->value, *var->home), kind);
    }
    return var->animated[kind];
}

json::Location Scope::location_of(const json::Value& value) {
    std::set<std::string> found;
    if (value.location.origin && !is_from_flag(value)) collect_overrides(value, found, 0);
    if (found.empty()) return value.location;

    const json::Origin& origin = *value.location.origin;
    const std::string overrides = join({found.begin(), found.end()}, ", ");
    // The user cannot edit a built-in preset, so its line number is omitted.
    if (is_in_builtin(value.location)) {
        return {std::make_shared<json::Origin>(json::Origin{overrides, origin.folder})};
    }
    return {
        std::make_shared<json::Origin>(json::Origin{overrides + ": " + origin.name, origin.folder}),
        value.location.line, value.location.column};
}

void Scope::collect_overrides(const json::Value& value, std::set<std::string>& found, int depth) {
    for (const json::Value* child : children_of(value)) collect_overrides(*child, found, depth);
    if (!value.is_text() || depth > limits::kVarDepth) return;

    const std::string& text = value.text();
    for (auto start = text.begin(); start != text.end();) {
        start = std::find_if(start, text.end(), is_var_name_byte);
        const auto end = std::find_if_not(start, text.end(), is_var_name_byte);
        const auto var = vars_.find(std::string(std::exchange(start, end), end));
        if (var == vars_.end()) continue;
        for (const std::string& each : overrides_of(var->first, var->second, depth + 1)) {
            if (found.size() < kMaxOverridesNamed) found.insert(each);
        }
    }
}

const std::set<std::string>& Scope::overrides_of(const std::string& name, Var& var, int depth) {
    if (var.overrides) return *var.overrides;
    var.overrides.emplace();  // Stops the recursion if the var is circular.
    std::set<std::string> found;
    collect_flags(var.value, found);
    var.home->collect_overrides(var.value, found, depth);
    if (found.empty() && var.home != this && !is_in_builtin(var.value.location)) {
        found.insert(
            var.value.location.prefix(fmt::format("vars.{}={}", name, as_typed(var.value))));
    }
    return *(var.overrides = std::move(found));
}

bool is_identifier(std::string_view name) {
    const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
    const auto is_allowed = [&](char each) {
        return is_digit(each) || each == '_' || (each >= 'a' && each <= 'z') ||
               (each >= 'A' && each <= 'Z');
    };
    return !name.empty() && !is_digit(name.front()) &&
           std::all_of(name.begin(), name.end(), is_allowed);
}

}  // namespace retrofx::param
