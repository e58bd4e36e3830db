#pragma once

#include "hosts/slang/chain.h"
#include "param/spec.h"

namespace retrofx::hosts::slang {

/// The parameters of all passes, each once. Their defaults are the preset's `values`, if any.
param::Table table_of(const Chain& chain, const Keys& values, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
