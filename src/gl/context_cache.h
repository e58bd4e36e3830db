#pragma once

#include <optional>
#include <string>

#include "gl/context.h"

namespace retrofx::gl {

/// Keeps one context, with its compiled programs, from job to job. A job gets the device that it
/// would have got alone.
class ContextCache {
public:
    /// The arguments are Context's. The result lasts until the next call.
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
