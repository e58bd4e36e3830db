#pragma once

#include <functional>

#include "graph/graph.h"
#include "param/setting.h"

namespace retrofx::scene {

using SignalOf = std::function<graph::Signal(const param::Animated&)>;

/// Adds the table's numbers, points, colours, flags and choices to a stage as uniforms, except
/// where it has one of that name. Both built-in effects and effect files use this.
void add_uniforms(const param::Table& table, const param::Setting& settings, const SignalOf& signal,
                  graph::Stage& stage, const std::string& prefix = "");

}  // namespace retrofx::scene
