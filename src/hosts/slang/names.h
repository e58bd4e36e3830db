#pragma once

#include "hosts/slang/chain.h"

namespace retrofx::hosts::slang {

/// Fills in each pass's samplers and uniforms. Throws InputError if a pass reads an unknown name.
void resolve_names(Chain& chain);

}  // namespace retrofx::hosts::slang
