#include "effects/shader/shader_drawing.h"
#include "effects/shader/shader_setting.h"

namespace retrofx::effects {
namespace {

bool draws_at(const Builder& builder, std::string_view resolution) {
    return builder["resolution"].has_value() && builder["resolution"].text() == resolution;
}

ImageId draw(const Builder& builder, const std::optional<Picture>& input, Size grid, Size output) {
    return draw_shader(builder,
                       {shader_of(builder.settings()), builder["params"],
                        builder["path"].path().filename(), input},
                       grid, output);
}

Picture build_shader(const Builder& builder, Picture input) {
    const Size output = input.output;
    if (draws_at(builder, "grid")) input.output = input.grid;
    if (draws_at(builder, "output")) input = builder.at_output(input);
    return {draw(builder, input, input.grid, input.output), input.grid, output, input.filter};
}

Source open_shader(const param::Setting&, const Canvas& canvas, Scene&) {
    return Source::on_canvas(canvas, [grid = canvas.size](const Builder& builder, Size output) {
        return draw(builder, std::nullopt, grid, draws_at(builder, "grid") ? grid : output);
    });
}

Entry shader_entry(std::string summary, std::string example) {
    return {.name = std::string(kShaderType),
            .summary = std::move(summary),
            .details = "[Shaders](shaders.md) says what each format supports.",
            .example = std::move(example),
            .params = shader_params(),
            .read = read_shader,
            .extra_params_key = "params"};
}

}  // namespace

EffectSpec shader_effect() {
    return {
        shader_entry(
            "Runs a shader from Godot, RetroArch or another host, or an effect of your own.",
            R"({"type": "shader", "path": "ripple.glsl"})"),
        build_shader,
    };
}

SourceSpec shader_source() {
    return {
        .entry = shader_entry("A shader that needs no input.",
                              R"({"type": "shader", "path": "stripes.glsl"})"),
        .open = open_shader,
        .claims_path = hosts::has_shader_extension,
    };
}

}  // namespace retrofx::effects
