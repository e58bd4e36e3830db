#include "hosts/transition/uniforms.h"

#include <algorithm>
#include <map>
#include <regex>

#include <fmt/core.h>

#include "base/strings.h"
#include "hosts/glsl/tokens.h"
#include "param/expression.h"

namespace retrofx::hosts::transition {
namespace {

/// std::regex recurses for each character, so it sees only the start of a line.
constexpr std::size_t kMaxDeclarationLength = 400;

std::optional<Declared> declared_as(const std::string& type) {
    static const std::map<std::string, Scalar> scalars{
        {"float", Scalar::Float}, {"int", Scalar::Int},  {"bool", Scalar::Bool},
        {"vec", Scalar::Float},   {"ivec", Scalar::Int}, {"bvec", Scalar::Bool}};
    const bool is_vector = type.back() >= '2' && type.back() <= '4';
    const auto found = scalars.find(type.substr(0, type.size() - (is_vector ? 1 : 0)));
    if (found == scalars.end()) return std::nullopt;
    return Declared{.scalar = found->second, .components = is_vector ? type.back() - '0' : 1};
}

double read_component(std::string_view written, const json::Location& location) {
    // A number may have a suffix, or a remark after it.
    static const std::regex literal(
        R"(^\s*(true|false|[-+]?[\d.]+(?:e[-+]?\d+)?)f?\s*($|\s[(A-Za-z]))");
    const std::string text(written);
    if (std::smatch parts; std::regex_search(text, parts, literal)) {
        if (parts[1] == "true" || parts[1] == "false") return parts[1] == "true" ? 1 : 0;
        if (const std::optional<double> number = parse_number(parts.str(1))) return *number;
    }
    try {
        param::Scope no_vars;
        return param::compile_expression(text, location, no_vars).at({})[0];
    } catch (const InputError&) {
        location.fail(quote(trim(text)) +
                      " cannot be read as a default; write a number, as in // = 0.5");
    }
}

Vec4 read_default(std::string_view written, const Declared& declared,
                  const json::Location& location) {
    std::vector<std::string_view> parts{written};
    if (declared.components > 1 && written.find('(') != std::string_view::npos) {
        const std::size_t first = written.find('(') + 1;
        parts = split(written.substr(first, written.rfind(')') - first), ',');
    }
    if (parts.size() != 1 && std::ssize(parts) != declared.components) {
        location.fail(fmt::format("the default of {} needs 1 or {} numbers", quote(declared.name),
                                  declared.components));
    }
    Vec4 value{};
    for (int i = 0; i < declared.components; ++i)
        value[i] = read_component(parts[i % parts.size()], location);
    return value;
}

/// Reads the default that follows the name itself, or else the one after the whole declaration.
void read_comments(const std::string& line, const json::Location& location, Declared& declared) {
    const std::regex own(R"(\b)" + declared.name + R"(\s*(?:/\*\s*=(.*?)\*/|=([^;]*);))");
    static const std::regex shared(R"(;\s*/[/*]\s*=(.*?)(?:;|\*/|//|$)\s*(?://)?(.*))");
    std::smatch parts;
    if (std::regex_search(line, parts, own)) {
        declared.initial = {read_default(parts.str(1) + parts.str(2), declared, location)};
    } else if (std::regex_search(line, parts, shared)) {
        declared.initial = {read_default(parts.str(1), declared, location)};
        declared.help = trim(parts.str(2));
    }
}

}  // namespace

std::vector<Declared> read_uniforms(const SourceFile& file) {
    const std::vector<std::string_view> lines = split(file.text, '\n');
    const Tokens tokens = tokens_of(file.text, file.start);
    std::vector<Declared> uniforms;
    for (auto token = tokens.begin();
         (token = std::find(token, tokens.end(), "uniform")) != tokens.end();) {
        const auto end = std::find(++token, tokens.end(), ";");
        if (token != end && token->text.ends_with('p')) ++token;  // A precision, such as highp.
        const std::optional<Declared> kind = token != end ? declared_as(token->text) : std::nullopt;
        for (int depth = 0; kind && ++token != end;) {
            depth += (*token == "(" ? 1 : 0) - (*token == ")" ? 1 : 0);
            const bool starts_item = *(token - 1) == "," || declared_as((token - 1)->text);
            const bool is_array = token + 1 != end && *(token + 1) == "[";
            if (depth > 0 || token->kind != Token::Kind::Word || !starts_item || is_array) continue;
            if (std::ranges::count(uniforms, token->text, &Declared::name) > 0) continue;

            Declared& declared = uniforms.emplace_back(*kind);
            declared.name = token->text;
            declared.is_color = lower_case(declared.name).find("col") != std::string::npos;
            const std::string_view line = lines.at(token->location.line - 1);
            read_comments(std::string(line.substr(0, kMaxDeclarationLength)), token->location,
                          declared);
        }
    }
    return uniforms;
}

}  // namespace retrofx::hosts::transition
