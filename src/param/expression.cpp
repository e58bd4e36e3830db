#include "param/expression.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>

#include <fmt/core.h>
#include <muParser.h>

#include "base/budget.h"
#include "base/error.h"
#include "base/strings.h"

namespace retrofx::param {
namespace {

constexpr std::size_t kTypicalExpressionBytes = 100;
/// The parser's name for the length that "100%" stands for. No var can have it.
constexpr const char* kWhole = "_.whole";
constexpr const char* kStrayComma = "a comma is only for arguments; write 1.5, not 1,5";

double floored_mod(double x, double period) {
    return x - period * std::floor(x / period);
}

double step(double edge, double x) {
    return x < edge ? 0 : 1;
}

double smoothstep(double from, double to, double x) {
    if (from == to) return step(from, x);
    const double share = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// Smooth value noise from -1 to 1, with a new random value at each integer x.
double value_noise(void* seed, double x) {
    if (!(std::abs(x) < 1e15)) return std::nan("");
    const auto cell = static_cast<std::int64_t>(std::floor(x));
    const double before = unit_hash(*static_cast<Seed*>(seed), cell);
    const double after = unit_hash(*static_cast<Seed*>(seed), cell + 1);
    return 2 * std::lerp(before, after, smoothstep(0, 1, x - std::floor(x))) - 1;
}

/// Replaces muparser's functions, which vary between versions and include an unseeded rnd().
void define_functions(mu::Parser& parser, Seed& seed) {
    parser.ClearFun();
    parser.ClearConst();
    const std::pair<const char*, mu::fun_type1> unary[] = {
        {"sin", std::sin},
        {"cos", std::cos},
        {"tan", std::tan},
        {"asin", std::asin},
        {"acos", std::acos},
        {"atan", std::atan},
        {"sqrt", std::sqrt},
        {"exp", std::exp},
        {"log", std::log},
        {"abs", std::fabs},
        {"floor", std::floor},
        {"ceil", std::ceil},
        {"round", std::round},
        {"fract", [](double x) { return x - std::floor(x); }},
        {"sign", [](double x) { return step(0, x) - step(x, 0); }},
    };
    const std::pair<const char*, mu::fun_type2> binary[] = {
        {"min", std::fmin},    {"max", std::fmax},   {"pow", std::pow}, {"atan2", std::atan2},
        {"hypot", std::hypot}, {"mod", floored_mod}, {"step", step},
    };
    const std::pair<const char*, mu::fun_type3> ternary[] = {
        {"clamp",
         [](double x, double low, double high) { return std::min(std::max(x, low), high); }},
        {"mix", [](double a, double b, double share) { return a + (b - a) * share; }},
        {"smoothstep", smoothstep},
    };
    for (const auto& [name, function] : unary) parser.DefineFun(name, function);
    for (const auto& [name, function] : binary) parser.DefineFun(name, function);
    for (const auto& [name, function] : ternary) parser.DefineFun(name, function);
    parser.DefineFunUserData("noise", value_noise, &seed, false);
    parser.DefineOprt("%", floored_mod, mu::prMUL_DIV);
}

Animated scalar(Depends depends, double (*read)(const Moment&),
                Measures measures = Measures::Nothing) {
    return {depends, [read](const Moment& moment) { return Vec4{read(moment)}; }, measures};
}

const std::map<std::string, Animated>& built_in_names() {
    static const std::map<std::string, Animated> names{
        {"t", scalar(Depends::OnTime, [](const Moment& now) { return now.seconds; })},
        {"frame", scalar(Depends::OnTime, [](const Moment& now) { return now.frame; })},
        {"duration", scalar(Depends::OnClip, [](const Moment& now) { return now.duration; })},
        {"progress",
         scalar(Depends::OnTime, [](const Moment& now) { return now.seconds / now.duration; })},
        {"width",
         scalar(
             Depends::OnNothing, [](const Moment& now) { return 1.0 * now.ruler.size.width; },
             Measures::Size)},
        {"height",
         scalar(
             Depends::OnNothing, [](const Moment& now) { return 1.0 * now.ruler.size.height; },
             Measures::Size)},
        {"pi", Animated(Vec4{std::numbers::pi})},
    };
    return names;
}

bool is_name_byte(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '.';
}

/// Whether an operand starts `rest`. A minus is a sign unless a space follows it.
bool starts_with_operand(std::string_view rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    if (rest.starts_with('-')) return !rest.starts_with("- ");
    return !rest.empty() && (is_name_byte(rest.front()) || rest.front() == '(');
}

/// Rewrites each percentage as a share of kWhole. A "%" that has an operand after it is the modulo.
std::string with_percentages_expanded(std::string_view formula) {
    std::string result;
    for (std::size_t i = 0; i < formula.size(); ++i) {
        if (formula[i] != '%' || starts_with_operand(formula.substr(i + 1))) {
            result += formula[i];
            continue;
        }
        while (result.ends_with(' ')) result.pop_back();
        const auto start = std::find_if_not(result.rbegin(), result.rend(), is_name_byte).base();
        if (parse_number(std::string(start, result.end()))) {
            result.insert(start, '(');
            result += fmt::format("*{}/100)", kWhole);
        } else {
            result += formula[i];
        }
    }
    return result;
}

class Expression {
public:
    Expression(std::string formula, json::Location location, Scope& scope)
        : formula_(std::move(formula)), location_(std::move(location)) {
        try {
            define_functions(parser_, seed_);
            parser_.DefineNameChars(
                "0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
            // muparser's constant folding uses different rules: "0.5 && 1" would evaluate to 0.
            parser_.EnableOptimizer(false);
            reject_silent_mistakes();
            bind_names(scope);
            const std::string expanded = with_percentages_expanded(formula_);
            if (expanded.find(kWhole) != std::string::npos) measures_ = Measures::Percentage;
            parser_.DefineVar(kWhole, &whole_);
            parser_.SetExpr(expanded);
            parser_.Eval();
        } catch (const mu::ParserError& error) {
            fail(reason_for(error));
        }
        if (parser_.GetNumResults() != 1) fail(kStrayComma);
        // The formula is valid, so any later error comes from the values that it reads.
        location_ = scope.location_of(json::located(formula_, location_));
    }
    Expression(const Expression&) = delete;
    Expression& operator=(const Expression&) = delete;

    Depends depends() const { return depends_; }
    Measures measures() const { return measures_; }

    double at(const Moment& moment) {
        if (measures_ != Measures::Nothing && moment.ruler.size == Size{}) {
            fail(R"("width" and "height" are known only in a source, an effect or a camera)");
        }
        whole_ = moment.ruler.is_along_x ? moment.ruler.whole.x : moment.ruler.whole.y;
        seed_ = moment.seed;
        for (auto& [name, input] : inputs_) input.value = input.source.at(moment)[input.component];
        const double result = parser_.Eval();
        if (!std::isfinite(result)) {
            fail("the result is not a finite number" +
                 (depends_ == Depends::OnTime ? fmt::format(" at t = {:g}", moment.seconds) : ""));
        }
        return result;
    }

private:
    struct Input {
        Animated source;
        std::size_t component = 0;
        double value = 0;
    };

    [[noreturn]] void fail(std::string_view why) const {
        location_.fail(fmt::format("in {}: {}", quote(formula_), why));
    }

    static std::string reason_for(const mu::ParserError& error) {
        switch (error.GetCode()) {
            case mu::ecTOO_FEW_PARAMS: return quote(error.GetToken()) + " needs more arguments";
            case mu::ecTOO_MANY_PARAMS: return quote(error.GetToken()) + " has too many arguments";
            case mu::ecUNEXPECTED_ARG: return kStrayComma;
            case mu::ecMISSING_PARENS: return "a bracket is never closed";
            case mu::ecEMPTY_EXPRESSION:
            case mu::ecUNEXPECTED_EOF: return "a value is missing at the end";
            default: return error.GetMsg();
        }
    }

    /// muparser accepts "t = 9" and "1 < t < 2", but neither does what the author intends.
    void reject_silent_mistakes() const {
        std::vector<int> comparisons{0};  // Count in the current operand, per open bracket.
        for (std::size_t i = 0; i < formula_.size(); ++i) {
            const auto is_any = [each = formula_[i]](std::string_view bytes) {
                return bytes.find(each) != std::string_view::npos;
            };
            if (formula_[i] == '\0') fail("there is a NUL character");
            if (is_any("(")) comparisons.push_back(0);
            if (is_any(")") && comparisons.size() > 1) comparisons.pop_back();
            if (is_any("&|?:,")) comparisons.back() = 0;
            if (is_any("<>") && ++comparisons.back() > 1) {
                fail(R"(comparisons do not chain; write "a < b && b < c")");
            }
            if (is_any("<>!=") && formula_[i + 1] == '=') {
                ++i;
            } else if (is_any("=")) {
                fail(R"(write "==" to compare)");
            }
        }
    }

    void bind_names(Scope& scope) {
        for (auto start = formula_.begin(); start != formula_.end();) {
            start = std::find_if(start, formula_.end(), is_name_byte);
            const auto end = std::find_if_not(start, formula_.end(), is_name_byte);
            const std::string word(start, end);
            start = end;
            if (!is_identifier(word.substr(0, 1))) continue;
            if (end != formula_.end() && *end == '(') {
                check_function(word);
            } else if (!inputs_.contains(word)) {
                Input& input = inputs_[word] = look_up(word, scope);
                depends_ = std::max(depends_, input.source.depends());
                measures_ = std::max(measures_, input.source.measures());
                parser_.DefineVar(word, &input.value);
            }
        }
    }

    void check_function(const std::string& name) {
        if (name == "noise") depends_ = std::max(depends_, Depends::OnClip);
        if (parser_.GetFunDef().contains(name)) return;
        std::vector<std::string> known;
        for (const auto& [each, function] : parser_.GetFunDef()) known.push_back(each);
        fail("there is no function " + quote(name) + suggest(name, known));
    }

    Input look_up(const std::string& name, Scope& scope) const {
        if (scope.has(name)) return {scope.animated(name, Kind::Number, location_)};
        if (name.ends_with(".x") || name.ends_with(".y")) {
            return {scope.animated(name.substr(0, name.size() - 2), Kind::Point, location_),
                    name.ends_with('x') ? 0U : 1U};
        }
        if (built_in_names().contains(name)) return {built_in_names().at(name)};
        if (parser_.GetFunDef().contains(name)) {
            fail(fmt::format("{} is a function; write {}(...) with no space", quote(name), name));
        }
        std::vector<std::string> known = scope.names();
        for (const auto& [each, value] : built_in_names()) known.push_back(each);
        fail("there is no var " + quote(name) + suggest(name, known));
    }

    std::string formula_;
    json::Location location_;
    mu::Parser parser_;
    std::map<std::string, Input> inputs_;  ///< The parser holds pointers into these.
    Seed seed_ = 0;
    double whole_ = 0;
    Measures measures_ = Measures::Nothing;
    Depends depends_ = Depends::OnNothing;
};

}  // namespace

Animated compile_expression(const std::string& formula, const json::Location& location,
                            Scope& scope) {
    Budget::spend(Cost::Expressions, 1 + formula.size() / kTypicalExpressionBytes);
    auto expression = std::make_shared<Expression>(formula, location, scope);
    return {expression->depends(),
            [expression](const Moment& moment) { return Vec4{expression->at(moment)}; },
            expression->measures()};
}

}  // namespace retrofx::param
