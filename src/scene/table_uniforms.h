#pragma once

#include <functional>

#include "graph/graph.h"
#include "param/setting.h"

namespace retrofx::scene {

using SignalOf = std::function<graph::Signal(const param::Animated&)>;

/// Gives a stage the table's numbers, points, colours, flags and choices, unless it has a uniform
/// of that name. Built-in effects and effect files get theirs alike.
void add_uniforms(const param::Table& table, const param::Setting& settings, const SignalOf& signal,
                  graph::Stage& stage, const std::string& prefix = "");

}  // namespace retrofx::scene
