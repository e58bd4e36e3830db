#pragma once

#include "json/value.h"
#include "param/setting.h"
#include "scene/context.h"

namespace retrofx::scene {

/// A chain's "size", or --size: both sides, one side, a minimum height, or "auto".
class SizeRule {
public:
    static param::Spec spec();

    /// The default rule leaves a size unchanged.
    SizeRule() = default;
    explicit SizeRule(const json::Value& value);
    static SizeRule of(const param::Setting& setting);
    /// A layer's "size", whose percentages and expressions refer to the grid `below` it.
    static SizeRule of_layer(const param::Setting& setting, Size below);

    bool is_auto() const { return is_auto_; }
    bool changes_size() const { return is_auto_ || min_height_ > 0 || sides_ != Size{}; }

    /// Only "auto" uses `grid`.
    Size applied_to(Size natural, Size grid) const;

    /// The canvas for a source that has no size: `inherited`, with this rule applied.
    Canvas canvas(Canvas inherited) const;

private:
    Size sides_;  ///< 0 where a side is left out.
    int min_height_ = 0;
    bool is_auto_ = false;
    json::Location location_;
};

}  // namespace retrofx::scene
