#pragma once

#include <optional>
#include <string>

#include "gl/context.h"

namespace retrofx::gl {

/// Reuses one context and its compiled programs across jobs. Each job gets the same device as it
/// would if run alone.
class ContextCache {
public:
    /// Takes the same arguments as Context. The result is valid until the next call.
    const Context& get(const std::string& wanted, const Needs& needs) {
        const bool suits = context_ && wanted == wanted_ &&
                           needs.glsl_version <= context_->device().glsl_version &&
                           (context_->warning().empty() || needs == needs_);
        if (!suits) {
            context_.emplace(wanted, needs);
            wanted_ = wanted;
            needs_ = needs;
        }
        return *context_;
    }

    /// What get() last returned.
    const Context& current() const { return context_.value(); }

private:
    std::optional<Context> context_;
    std::string wanted_;
    Needs needs_;
};

}  // namespace retrofx::gl
