#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::graph {

/// The source of an embedded file under shaders/.
std::string_view shader_file(const std::string& path);

/// GLSL source, scanned for the names and includes needed to fuse it with other stages.
struct Snippet {
    explicit Snippet(std::string_view source);

    std::string code;                   ///< Without its #include lines.
    std::vector<std::string> includes;  ///< Paths under shaders/.
    std::vector<std::string> declared;  ///< Its functions, globals and structs, in order.
    std::set<std::string> macros;
    std::set<std::string> members;  ///< Every name that follows a dot.
    bool has_variables = false;     ///< Whether a global is not constant.
};

/// Concatenates the files and their includes, each once, in dependency order.
std::string with_dependencies(const std::vector<std::string>& includes);

}  // namespace retrofx::graph
