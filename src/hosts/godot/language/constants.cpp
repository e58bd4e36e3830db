#include "hosts/godot/language/constants.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

#include "base/strings.h"
#include "hosts/godot/language/types.h"

namespace retrofx::hosts::godot {
namespace {

using std::numbers::pi;

constexpr std::size_t kMaxNumbers = 1024;

std::int64_t bits(double number) {
    return std::abs(number) < 0x1p32 ? static_cast<std::int64_t>(number) : 0;
}

double truth(bool holds) {
    return holds ? 1 : 0;
}

double to_double(std::int64_t number) {
    return static_cast<double>(number);
}

struct Operator {
    std::string_view text;
    int rank = 0;  ///< The precedence: higher binds tighter. 0 for a function.
    double (*apply)(double, double) = nullptr;
};

constexpr Operator kOperators[] = {
    {"||", 1, [](double a, double b) { return truth(a != 0 || b != 0); }},
    {"&&", 2, [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"|", 3, [](double a, double b) { return to_double(bits(a) | bits(b)); }},
    {"^", 4, [](double a, double b) { return to_double(bits(a) ^ bits(b)); }},
    {"&", 5, [](double a, double b) { return to_double(bits(a) & bits(b)); }},
    {"==", 6, [](double a, double b) { return truth(a == b); }},
    {"!=", 6, [](double a, double b) { return truth(a != b); }},
    {"<", 7, [](double a, double b) { return truth(a < b); }},
    {">", 7, [](double a, double b) { return truth(a > b); }},
    {"<=", 7, [](double a, double b) { return truth(a <= b); }},
    {">=", 7, [](double a, double b) { return truth(a >= b); }},
    {"<<", 8, [](double a, double b) { return a * std::exp2(b); }},
    {">>", 8, [](double a, double b) { return std::floor(a / std::exp2(b)); }},
    {"+", 9, [](double a, double b) { return a + b; }},
    {"-", 9, [](double a, double b) { return a - b; }},
    {"*", 10, [](double a, double b) { return a * b; }},
    {"/", 10, [](double a, double b) { return a / b; }},
    {"%", 10, [](double a, double b) { return std::fmod(a, b); }},
};

constexpr Operator kFunctionsOfTwo[] = {
    {"min", 0, [](double a, double b) { return std::min(a, b); }},
    {"max", 0, [](double a, double b) { return std::max(a, b); }},
    {"pow", 0, [](double a, double b) { return std::pow(a, b); }},
    {"mod", 0, [](double a, double b) { return a - b * std::floor(a / b); }},
    {"atan", 0, [](double a, double b) { return std::atan2(a, b); }},
};

const std::map<std::string_view, double (*)(double)> kFunctionsOfOne{
    {"abs", [](double x) { return std::abs(x); }},
    {"acos", [](double x) { return std::acos(x); }},
    {"asin", [](double x) { return std::asin(x); }},
    {"atan", [](double x) { return std::atan(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"degrees", [](double x) { return x * 180 / pi; }},
    {"exp", [](double x) { return std::exp(x); }},
    {"exp2", [](double x) { return std::exp2(x); }},
    {"floor", [](double x) { return std::floor(x); }},
    {"fract", [](double x) { return x - std::floor(x); }},
    {"inversesqrt", [](double x) { return 1 / std::sqrt(x); }},
    {"log", [](double x) { return std::log(x); }},
    {"log2", [](double x) { return std::log2(x); }},
    {"radians", [](double x) { return x * pi / 180; }},
    {"round", [](double x) { return std::round(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"tan", [](double x) { return std::tan(x); }},
};

const Operator* find(std::span<const Operator> operators, std::string_view text) {
    const auto found = std::ranges::find(operators, text, &Operator::text);
    return found == operators.end() ? nullptr : &*found;
}

Constant truncated(Constant value) {
    for (double& number : value.numbers) number = std::trunc(number);
    value.is_integer = true;
    return value;
}

Constant combine(const Operator& operation, const Constant& a, const Constant& b, const Token& at) {
    const std::size_t size = std::max(a.numbers.size(), b.numbers.size());
    const bool has_scalar = std::min(a.numbers.size(), b.numbers.size()) == 1;
    Constant result{.is_matrix = a.is_matrix || b.is_matrix};
    if (!has_scalar && (a.numbers.size() != b.numbers.size() || (result.is_matrix && at == "*"))) {
        at.location.fail("cannot evaluate " + quote(at.text) + " of these two as a constant");
    }
    for (std::size_t i = 0; i < size; ++i) {
        result.numbers.push_back(
            operation.apply(a.numbers[i % a.numbers.size()], b.numbers[i % b.numbers.size()]));
    }
    return a.is_integer && b.is_integer ? truncated(result) : result;
}

Constant joined(const std::vector<Constant>& parts) {
    Constant all;
    for (const Constant& part : parts) {
        all.numbers.insert(all.numbers.end(), part.numbers.begin(), part.numbers.end());
    }
    return all;
}

Constant construct(const Type& type, Constant parts, const Token& at) {
    if (parts.numbers.size() == 1) {
        const double only = parts.numbers[0];
        parts.numbers.assign(type.size(), type.columns == 1 ? only : 0);
        for (std::size_t i = 0; i < type.columns; ++i) parts.numbers[i * (type.rows + 1)] = only;
    }
    if (parts.numbers.size() < type.size()) at.location.fail(at.text + " needs more components");
    parts.numbers.resize(type.size());
    parts.is_matrix = type.columns > 1;
    if (type.scalar == Scalar::Bool) {
        for (double& number : parts.numbers) number = truth(number != 0);
    }
    return type.scalar == Scalar::Float ? parts : truncated(parts);
}

Constant call(const Token& name, const std::vector<Constant>& arguments) {
    Constant all = joined(arguments);
    if (const auto type = type_named(name.text)) return construct(*type, all, name);
    if (const Operator* function = find(kFunctionsOfTwo, name.text);
        function != nullptr && arguments.size() == 2) {
        return combine(*function, arguments[0], arguments[1], name);
    }
    if (arguments.size() == 1 && kFunctionsOfOne.contains(name.text)) {
        for (double& number : all.numbers) number = kFunctionsOfOne.at(name.text)(number);
        return all;
    }
    if (arguments.size() == 1 && (name == "length" || name == "normalize")) {
        const double length = std::sqrt(
            std::inner_product(all.numbers.begin(), all.numbers.end(), all.numbers.begin(), 0.0));
        return name == "length" ? Constant{{length}}
                                : combine(*find(kOperators, "/"), all, {{length}}, name);
    }
    name.location.fail("cannot evaluate " + quote(name.text + "()") + " as a constant");
}

Constant swizzled(Cursor& cursor, Constant value) {
    while (cursor.take_if(".")) {
        const Token& letters = cursor.take_name();
        const std::vector<std::size_t> components = swizzle_of(letters.text);
        if (components.empty() || std::ranges::max(components) >= value.numbers.size()) {
            letters.location.fail("cannot evaluate " + quote(letters.text) + " as a constant");
        }
        Constant picked{.is_integer = value.is_integer};
        for (const std::size_t each : components) picked.numbers.push_back(value.numbers[each]);
        value = picked;
    }
    return value;
}

}  // namespace

Constant number_of(const Token& token) {
    std::string text = lower_case(token.text);
    if (text.ends_with('u')) text.pop_back();
    if (text.starts_with("0x")) {
        std::uint32_t value = 0;
        const char* end = text.data() + text.size();
        const auto read = std::from_chars(text.data() + 2, end, value, 16);
        if (read.ec == std::errc{} && read.ptr == end) return {{1.0 * value}, true};
    } else {
        const bool is_integer = text.find_first_of(".ef") == std::string::npos;
        if (text.ends_with('f')) text.pop_back();
        if (const auto value = parse_number(text)) return {{*value}, is_integer};
    }
    token.location.fail(quote(token.text) + " is not a number");
}

void Constants::define(const std::string& name, TokenSpan expression, bool is_integer) {
    named_[name] = {{expression.begin(), expression.end()}, is_integer};
}

Constant Constants::evaluate(TokenSpan expression, const json::Location& place) {
    Cursor cursor(expression, place);
    Constant value = choice(cursor);
    if (!cursor.is_done()) cursor.fail_expecting("the end of the value");
    if (!std::ranges::all_of(value.numbers, [](double each) { return std::isfinite(each); })) {
        place.fail("this value is not a finite number");
    }
    return value;
}

Constant Constants::choice(Cursor& cursor) {
    if (++depth_ > kMaxNesting) cursor.peek().location.fail("this value nests too deeply");
    Constant value = binary(cursor, 1);
    if (cursor.take_if("?")) {
        const Constant first = choice(cursor);
        cursor.expect(":");
        const Constant second = choice(cursor);
        value = value.numbers[0] != 0 ? first : second;
    }
    --depth_;
    return value;
}

Constant Constants::binary(Cursor& cursor, int min_rank) {
    Constant value = unary(cursor);
    while (true) {
        const Operator* operation = find(kOperators, cursor.peek().text);
        if (operation == nullptr || operation->rank < min_rank) return value;
        const Token& mark = cursor.take();
        value = combine(*operation, value, binary(cursor, operation->rank + 1), mark);
    }
}

Constant Constants::unary(Cursor& cursor) {
    std::string signs;
    while (is_one_of(cursor.peek().text, {"+", "-", "!", "~"})) signs += cursor.take().text;
    Constant value = swizzled(cursor, primary(cursor));
    for (; !signs.empty(); signs.pop_back()) {
        for (double& number : value.numbers) {
            if (signs.back() == '-') number = 0 - number;
            if (signs.back() == '!') number = truth(number == 0);
            if (signs.back() == '~') number = -1 - number;
        }
    }
    return value;
}

Constant Constants::primary(Cursor& cursor) {
    if (cursor.peek().kind == Token::Kind::Number) return number_of(cursor.take());
    if (cursor.take_if("(")) {
        Constant value = choice(cursor);
        cursor.expect(")");
        return value;
    }
    if (cursor.take_if("{")) return joined(arguments(cursor, "}"));
    if (cursor.peek().kind != Token::Kind::Word) cursor.fail_expecting("a value");

    const Token& name = cursor.take();
    if (type_named(name.text) && cursor.peek() == "[") {
        cursor.take_bracketed();
        cursor.expect("(");
        return joined(arguments(cursor, ")"));
    }
    return cursor.take_if("(") ? call(name, arguments(cursor, ")")) : named(name);
}

Constant Constants::named(const Token& name) {
    if (const auto found = named_.find(name.text); found != named_.end()) {
        Named& constant = found->second;
        if (constant.value.numbers.empty()) {
            constant.value = evaluate(constant.expression, name.location);
            constant.value.is_integer = constant.is_integer;
        }
        return constant.value;
    }
    if (name == "true" || name == "false") return {{truth(name == "true")}, true};
    if (name == "PI") return {{pi}};
    if (name == "TAU") return {{2 * pi}};
    if (name == "E") return {{std::numbers::e}};
    name.location.fail(quote(name.text) + " is not a constant");
}

std::vector<Constant> Constants::arguments(Cursor& cursor, std::string_view closer) {
    std::vector<Constant> values;
    std::size_t numbers = 0;
    do {
        values.push_back(choice(cursor));
        numbers += values.back().numbers.size();
        if (numbers > kMaxNumbers) cursor.peek().location.fail("this constant is too large");
    } while (cursor.take_if(","));
    cursor.expect(closer);
    return values;
}

}  // namespace retrofx::hosts::godot
