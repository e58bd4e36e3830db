#pragma once

#include "json/value.h"
#include "param/spec.h"

namespace retrofx::param {

/// JSON Schema (draft 7). Sources and effects refer to "#/definitions/source" and
/// "#/definitions/effect", which the caller adds to schema_definitions().
json::Value schema_of(const Spec& spec);

/// The shared definitions that schema_of() refers to.
json::Value schema_definitions();

}  // namespace retrofx::param
