#include "hosts/godot/godot.h"

namespace retrofx::hosts::godot {

Shader open(const SourceFile& file, const Options&, Files&) {
    file.line(0).fail("this format is not supported");
}

}  // namespace retrofx::hosts::godot
