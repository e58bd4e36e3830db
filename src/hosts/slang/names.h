#pragma once

#include "hosts/slang/chain.h"

namespace retrofx::hosts::slang {

/// Fills in each pass's samplers and uniforms. A name that is read and means nothing is an error.
void resolve_names(Chain& chain);

}  // namespace retrofx::hosts::slang
