#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// The "type" of an effect that holds another preset's effects.
constexpr std::string_view kIncludeType = "preset";

/// A source and its effects.
class Chain {
public:
    /// The keys of a chain, for the table of whatever holds one.
    static param::Table params();

    /// Opens the source. `settings` must outlive the chain.
    Chain(const param::Setting& settings, const Canvas& inherited, Scene& scene);

    const Source& source() const { return source_; }

    /// Its "size", or else its source's.
    Size size() const { return size_; }

    /// The result's output size is `size`.
    Picture draw(Scene& scene, const Clock& clock, Seed seed, Size size) const;

private:
    const param::Setting* settings_;
    Source source_;
    Size size_;
};

}  // namespace retrofx::effects
