#include "hosts/shadertoy/shadertoy.h"

namespace retrofx::hosts::shadertoy {

Shader open(const SourceFile& file, Files&) {
    file.line(0).fail("this format is not supported");
}

}  // namespace retrofx::hosts::shadertoy
