#include "hosts/isf/isf.h"

namespace retrofx::hosts::isf {

Shader open(const SourceFile& file, Files&) {
    file.line(0).fail("this format is not supported");
}

}  // namespace retrofx::hosts::isf
