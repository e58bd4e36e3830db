#include "cli/option_arguments.h"

#include "io/standard_input.h"
#include "media/read/unsupported_format.h"
#include "preset/overrides.h"

namespace retrofx::cli {
namespace {

json::Array values_of(const std::string& text) {
    return {json::Value(text)};
}

json::Array values_of(const std::optional<std::string>& text) {
    return text ? values_of(*text) : json::Array();
}

json::Array values_of(const std::vector<std::string>& texts) {
    return json::to_array(texts);
}

json::Array values_of(bool is_on) {
    return is_on ? json::Array{json::Value(true)} : json::Array();
}

}  // namespace

OptionArguments::OptionArguments(jobs::OptionUsers command) {
    for (const jobs::RenderOption* option : jobs::options_for(command)) {
        auto& typed = slots_.emplace_back(Slot{option}).typed;
        if (option->is_switch()) {
            typed.emplace<bool>(false);
        } else if (option->is_repeatable) {
            typed.emplace<std::vector<std::string>>();
        } else if (!option->is_required) {
            typed.emplace<std::optional<std::string>>();
        }
    }
}

std::vector<Argument> OptionArguments::arguments() {
    std::vector<Argument> arguments;
    arguments.reserve(slots_.size());
    for (auto& [option, typed] : slots_) {
        arguments.push_back({
            .name = option->flag,
            .into = std::visit([](auto& each) { return decltype(Argument::into)(&each); }, typed),
            .value_name = option->value_name,
            .help = option->help,
            .is_required = option->is_required,
            .choices = {option->choices, option->is_positional()},
        });
    }
    return arguments;
}

jobs::RenderRequest OptionArguments::parse() const {
    jobs::RenderRequest request;
    for (const auto& [option, typed] : slots_) {
        const json::Location flag = preset::from_flag(option->name(), "").location;
        const json::Array values =
            std::visit([](const auto& each) { return values_of(each); }, typed);
        for (const json::Value& value : values) {
            jobs::apply_option(*option, json::located(value, flag), request);
        }
    }
    if (auto& input = request.scene.preset.input) input = input_named(*input);
    return request;
}

std::string input_named(const std::string& typed) {
    if (typed != "-") return typed;
    spool_standard_input();
    media::refuse_image_stream(InputFile(kStandardInput));
    return std::string(kStandardInput);
}

}  // namespace retrofx::cli
