#pragma once

#include <string>

#include "base/error.h"
#include "json/parse.h"
#include "param/reader.h"

namespace retrofx::test {

inline json::Value parsed(const std::string& text) {
    return json::parse(text, {"p.json", "looks"});
}

inline void define_vars(param::Scope& scope, const std::string& vars) {
    const json::Value object = json::parse(vars, {"vars.json", "shared"});
    for (const json::Member& var : object.members()) scope.define(var.key, var.value, scope);
}

/// Reads the JSON `text` as the parameter `spec`.
inline param::Setting read_as(const param::Spec& spec, const std::string& text,
                              const std::string& vars = "{}") {
    param::Scope scope;
    define_vars(scope, vars);
    return param::Reader().read(spec, spec.name, parsed(text), scope);
}

inline std::string error_in(const param::Spec& spec, const std::string& text,
                            const std::string& vars = "{}") {
    try {
        read_as(spec, text, vars);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

/// Vars v0 to v`last`. Each but the first is `pattern`, with @ naming the one before.
inline std::string var_chain(const std::string& first, const std::string& pattern, int last) {
    std::string vars = "{\"v0\": " + first;
    for (int i = 1; i <= last; ++i) {
        vars += ", \"v" + std::to_string(i) + "\": ";
        for (const char each : pattern) {
            vars += each == '@' ? 'v' + std::to_string(i - 1) : std::string(1, each);
        }
    }
    return vars + '}';
}

}  // namespace retrofx::test
