#pragma once

#include "json/value.h"
#include "param/scope.h"

namespace retrofx::preset {

/// Whether a preset has the key "input" or a source of that type, and so places its input itself.
bool places_input(const json::Value& document);

/// Sets the preset's "input" to the file at `path`.
void replace_input(json::Value& document, const json::Value& path);

/// The file that sources of the type "input" show.
class InputSource {
public:
    /// Takes a preset's "input", unless an outer preset has given one. `scope` has its vars.
    void take_from(json::Value& document, param::Scope& scope);

    /// Rewrites a source of the type "input" as one with a path. Throws InputError if there is
    /// none.
    json::Value resolved(json::Value source);

    bool is_used() const { return is_used_; }

private:
    json::Value keys_;  ///< Null, or an object with a "path".
    bool is_used_ = false;
};

}  // namespace retrofx::preset
