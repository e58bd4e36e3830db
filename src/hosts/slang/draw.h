#pragma once

#include "hosts/host_context.h"
#include "hosts/slang/chain.h"

namespace retrofx::hosts::slang {

/// Adds the passes. The result is opaque, and has the output's size.
graph::ImageId draw(const Chain& chain, const HostContext& host);

}  // namespace retrofx::hosts::slang
