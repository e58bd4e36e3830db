#include "scene/table_uniforms.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

namespace retrofx::scene {
namespace {

using graph::Type;
using param::Kind;

/// "blend" and "add" make "kBlendAdd".
std::string constant_name(const std::string& parameter, const std::string& choice) {
    std::string name = "k";
    bool starts_word = true;
    for (const unsigned char each : parameter + '_' + choice) {
        const bool is_kept = std::isalnum(each) != 0;
        if (is_kept) name += static_cast<char>(starts_word ? std::toupper(each) : each);
        starts_word = !is_kept;
    }
    return name;
}

}  // namespace

void add_uniforms(const param::Table& table, const param::Setting& settings, const SignalOf& signal,
                  graph::Stage& stage, const std::string& prefix) {
    for (const param::Spec& spec : table) {
        const param::Setting& setting = settings[spec.name];
        const std::string name = prefix + spec.name;
        const auto has_name = [&](const graph::Uniform& uniform) { return uniform.name == name; };
        if (!setting.has_value() ||
            std::any_of(stage.uniforms.begin(), stage.uniforms.end(), has_name)) {
            continue;
        }
        switch (spec.kind) {
            case Kind::Number:
                stage.uniforms.push_back({name, Type::Float, signal(setting.animated())});
                break;
            case Kind::Integer:
                stage.uniforms.push_back({name, Type::Int, signal(setting.animated())});
                break;
            case Kind::Point:
                stage.uniforms.push_back({name, Type::Vec2, signal(setting.animated())});
                break;
            case Kind::Color:
                stage.uniforms.push_back({name, Type::Vec4, signal(setting.animated())});
                break;
            case Kind::Flag: stage.uniforms.push_back(graph::flag(name, setting.flag())); break;
            case Kind::Object:
                add_uniforms(spec.members, setting, signal, stage, name + '_');
                break;
            case Kind::Choice:
                for (std::size_t i = 0; i < spec.choices.size(); ++i) {
                    stage.prelude += fmt::format("const int {} = {};\n",
                                                 constant_name(name, spec.choices[i]), i);
                    if (spec.choices[i] != setting.text()) continue;
                    stage.uniforms.push_back({name, Type::Int, static_cast<double>(i)});
                }
                break;
            default: break;
        }
    }
}

}  // namespace retrofx::scene
