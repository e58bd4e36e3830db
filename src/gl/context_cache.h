#pragma once

#include <future>
#include <memory>
#include <string>

#include "gl/context.h"

namespace retrofx::gl {

/// Reuses one context and its compiled programs across jobs. Each job gets the same device as it
/// would if run alone.
class ContextCache {
public:
    /// Starts to load the driver on another thread, so that the caller can read its inputs
    /// meanwhile. A failure is left for get() to report.
    void prefetch(const std::string& wanted);

    /// Takes the same arguments as Context. The result is valid until the next call.
    const Context& get(const std::string& wanted, const Needs& needs);

    /// What get() last returned.
    const Context& current() const { return *context_; }

private:
    std::future<std::unique_ptr<Context>> prefetched_;
    std::unique_ptr<Context> context_;
    std::string wanted_;
    Needs needs_;
};

}  // namespace retrofx::gl
