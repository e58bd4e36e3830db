#pragma once

#include "json/value.h"
#include "param/setting.h"
#include "scene/context.h"

namespace retrofx::scene {

/// A chain's "size", or --size: both sides, one side, or a minimum height.
class SizeRule {
public:
    static param::Spec spec();

    /// The default rule leaves a size unchanged.
    SizeRule() = default;
    explicit SizeRule(const json::Value& value);
    static SizeRule of(const param::Setting& setting);

    Size applied_to(Size natural) const;

    /// The canvas for a source that has no size: `inherited`, with this rule applied.
    Canvas canvas(Canvas inherited) const;

private:
    Size sides_;  ///< 0 where a side is left out.
    int min_height_ = 0;
    json::Location location_;
};

}  // namespace retrofx::scene
