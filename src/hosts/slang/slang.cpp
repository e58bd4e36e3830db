#include "hosts/slang/slang.h"

namespace retrofx::hosts::slang {

Shader open(const SourceFile& file, Files&) {
    file.line(0).fail("this format is not supported");
}

}  // namespace retrofx::hosts::slang
