#pragma once

#include "hosts/slang/chain.h"
#include "param/spec.h"

namespace retrofx::hosts::slang {

/// The parameters of all passes, without duplicates. The preset's `values` override the defaults.
param::Table table_of(const Chain& chain, const Keys& values, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
