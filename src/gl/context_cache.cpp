#include "gl/context_cache.h"

#include <exception>

#include "io/file_context.h"

namespace retrofx::gl {

void ContextCache::prefetch(const std::string& wanted) {
    if (context_ || prefetched_.valid()) return;
    silence_driver();  // The environment cannot be changed safely once another thread runs.
    wanted_ = wanted;
    prefetched_ = start_thread([wanted]() -> std::unique_ptr<Context> {
        try {
            auto context = std::make_unique<Context>(wanted);
            context->leave_thread();
            return context;
        } catch (const std::exception&) {
            return nullptr;
        }
    });
}

const Context& ContextCache::get(const std::string& wanted, const Needs& needs) {
    if (prefetched_.valid()) {
        context_ = prefetched_.get();
        if (context_) context_->enter_thread();
    }
    const bool suits = context_ && wanted == wanted_ &&
                       needs.glsl_version <= context_->device().glsl_version &&
                       (context_->warning().empty() || needs == needs_);
    if (!suits) {
        context_.reset();
        context_ = std::make_unique<Context>(wanted, needs);
        wanted_ = wanted;
        needs_ = needs;
    }
    return *context_;
}

}  // namespace retrofx::gl
