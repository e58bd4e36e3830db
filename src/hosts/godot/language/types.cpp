#include "hosts/godot/language/types.h"

#include "hosts/godot/language/cursor.h"

namespace retrofx::hosts::godot {

std::optional<Type> type_named(std::string_view name) {
    if (name == "float") return Type{Scalar::Float};
    if (name == "int" || name == "uint") return Type{Scalar::Int};
    if (name == "bool") return Type{Scalar::Bool};
    if (name.empty() || name.back() < '2' || name.back() > '4') return std::nullopt;

    const std::size_t rows = name.back() - '0';
    name.remove_suffix(1);
    if (name == "vec") return Type{Scalar::Float, rows};
    if (name == "ivec" || name == "uvec") return Type{Scalar::Int, rows};
    if (name == "bvec") return Type{Scalar::Bool, rows};
    if (name == "mat") return Type{Scalar::Float, rows, rows};
    return std::nullopt;
}

bool is_sampler_type(std::string_view name) {
    if (name.starts_with('i') || name.starts_with('u')) name.remove_prefix(1);
    return is_one_of(name, {"sampler2D", "sampler2DArray", "sampler3D", "samplerCube",
                            "samplerCubeArray", "samplerExternalOES"});
}

bool is_precision(std::string_view word) {
    return is_one_of(word, {"lowp", "mediump", "highp"});
}

std::vector<std::size_t> swizzle_of(std::string_view word) {
    std::vector<std::size_t> components;
    for (const std::string_view letters : {"xyzw", "rgba", "stpq"}) {
        if (word.size() > 4 || word.find_first_not_of(letters) != std::string_view::npos) continue;
        for (const char letter : word) components.push_back(letters.find(letter));
    }
    return components;
}

}  // namespace retrofx::hosts::godot
