#include "hosts/slang/chain.h"

namespace retrofx::hosts::slang {

bool Chain::samples(ImageName image) const {
    for (const Pass& pass : passes) {
        for (const auto& [name, read] : pass.samplers) {
            if (read == image) return true;
        }
    }
    return false;
}

bool Chain::samples_any(ImageName::Kind kind) const {
    for (const Pass& pass : passes) {
        for (const auto& [name, read] : pass.samplers) {
            if (read.kind == kind) return true;
        }
    }
    return false;
}

bool Chain::needs(ImageName image) const {
    for (const Pass& pass : passes) {
        for (const auto& [name, meaning] : pass.uniforms) {
            const auto* size = std::get_if<SizeOf>(&meaning);
            if (size != nullptr && size->image == image) return true;
        }
    }
    return samples(image);
}

}  // namespace retrofx::hosts::slang
