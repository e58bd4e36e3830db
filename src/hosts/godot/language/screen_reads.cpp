#include "hosts/godot/language/screen_reads.h"

#include <algorithm>
#include <utility>

namespace retrofx::hosts::godot {
namespace {

/// The screen samplers that a name may refer to. An empty string stands for any other texture.
using Textures = std::set<std::string>;

bool is_zero(TokenSpan tokens) {
    return tokens.size() == 1 && tokens[0].kind == Token::Kind::Number &&
           number_of(tokens[0]).numbers[0] == 0;
}

/// Whether a call of texture() or textureLod() evidently reads only mip level 0.
bool is_sharp(const Token& reader, const std::vector<TokenSpan>& arguments) {
    if (arguments.size() > 2) return reader == "textureLod" && is_zero(arguments[2]);
    return arguments.back().size() == 1 && is_one_of(arguments.back()[0].text, {"SCREEN_UV", "UV"});
}

std::vector<TokenSpan> arguments_at(TokenSpan from_bracket) {
    return arguments_of(Cursor(from_bracket, {}).take_bracketed());
}

/// Traces screen samplers through the functions that they are passed to.
class Tracer {
public:
    Tracer(const Outline& outline, const Features& features)
        : outline_(outline), features_(features) {}

    /// Callers must be traced before their callees, that is, in reverse source order.
    void trace(const Definition& function) {
        const TokenSpan tokens = function.tokens;
        bool is_heading = true;
        parameters_.clear();
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            if (tokens[i] != "(" || tokens[i - 1].kind != Token::Kind::Word) continue;
            const std::vector<TokenSpan> arguments = arguments_at(tokens.subspan(i));
            if (std::exchange(is_heading, false)) {
                name_parameters(function.function, arguments);
            } else if (outline_.callables.contains(tokens[i - 1].text)) {
                pass_on(tokens[i - 1].text, arguments);
            } else if (tokens[i - 1].text.starts_with("tex") && !arguments.empty()) {
                read(tokens[i - 1], arguments);
            }
        }
    }

    const ScreenReads& reads() const { return reads_; }

private:
    void name_parameters(const std::string& function, const std::vector<TokenSpan>& parameters) {
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (!parameters[i].empty())
                parameters_[parameters[i].back().text] = passed_[{function, i}];
        }
    }

    Textures textures_of(TokenSpan argument) const {
        if (argument.size() != 1) return {""};
        const std::string& name = argument[0].text;
        if (parameters_.contains(name)) return parameters_.at(name);
        return {features_.screens.contains(name) ? name : ""};
    }

    void pass_on(const std::string& function, const std::vector<TokenSpan>& arguments) {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            passed_[{function, i}].merge(textures_of(arguments[i]));
        }
    }

    void read(const Token& reader, const std::vector<TokenSpan>& arguments) {
        const bool is_plain_read = reader == "texture" || reader == "textureLod";
        if (reader == "textureSize" || (is_plain_read && is_sharp(reader, arguments))) return;

        const Textures textures = textures_of(arguments[0]);
        for (const std::string& name : textures) {
            if (name.empty()) continue;
            const Sampling like_levels{.is_linear = true, .has_mipmaps = true};
            if (is_plain_read && textures.size() == 1 &&
                features_.screens.at(name) == like_levels) {
                reads_.blurred.insert(&reader);
            } else if (reader != "texelFetch" || !is_zero(arguments.back())) {
                reads_.need_mipmaps.insert(name);
            }
        }
    }

    const Outline& outline_;
    const Features& features_;
    std::map<std::pair<std::string, std::size_t>, Textures> passed_;
    std::map<std::string, Textures> parameters_;
    ScreenReads reads_;
};

}  // namespace

ScreenReads screen_reads_of(const Outline& outline, const Features& features) {
    Tracer tracer(outline, features);
    std::for_each(outline.definitions.rbegin(), outline.definitions.rend(),
                  [&](const Definition& each) {
                      if (features.uses(each.function)) tracer.trace(each);
                  });
    return tracer.reads();
}

}  // namespace retrofx::hosts::godot
