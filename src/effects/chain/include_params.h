#pragma once

#include "param/spec.h"

namespace retrofx::effects {

param::Spec vars_spec(std::string help);

/// The keys by which a source or an effect names another preset. The loader reads that preset,
/// and adds its settings to these under kIncluded.
param::Table include_params();

constexpr std::string_view kIncluded = "included";

}  // namespace retrofx::effects
