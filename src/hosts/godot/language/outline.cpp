#include "hosts/godot/language/outline.h"

#include <algorithm>

#include <fmt/core.h>

namespace retrofx::hosts::godot {
namespace {

/// Godot's own limit is the 64 KiB of a uniform buffer.
constexpr std::size_t kMaxItems = 4096;
constexpr std::size_t kMaxItemsInAll = 2 * kMaxItems;

class Reader {
public:
    Reader(TokenSpan tokens, const json::Location& start) : cursor_(tokens, start) {
        outline_.location = start;
    }

    Outline read() {
        shader_type();
        while (!cursor_.is_done()) {
            if (cursor_.take_if(";")) continue;
            if (cursor_.take_if("render_mode")) {
                render_modes();
            } else if (cursor_.take_if("stencil_mode")) {
                statement();  // A stencil has no effect on a single quad.
            } else if (cursor_.take_if("group_uniforms")) {
                group_.clear();
                for (const Token& token : statement()) group_ += token.text;
            } else if (cursor_.peek() == "uniform" || cursor_.peek(1) == "uniform") {
                uniform();
            } else if (cursor_.take_if("varying")) {
                varying();
            } else {
                definition();
            }
        }
        return std::move(outline_);
    }

private:
    TokenSpan statement() {
        const TokenSpan tokens = cursor_.take_until(";");
        cursor_.expect(";");
        return tokens;
    }

    void shader_type() {
        if (!cursor_.take_if("shader_type")) {
            cursor_.fail_expecting("a Godot shader to start with \"shader_type\"");
        }
        const Token& type = cursor_.take_name();
        if (type != "canvas_item" && type != "spatial") {
            type.location.fail("shaders of type " + quote(type.text) +
                               " are not supported, only canvas_item and unshaded spatial");
        }
        cursor_.expect(";");
        outline_.is_spatial = type == "spatial";
        outline_.location = type.location;
    }

    void render_modes() {
        do {
            outline_.modes.insert(cursor_.take_name().text);
        } while (cursor_.take_if(","));
        cursor_.expect(";");
    }

    void array_size(Variable& variable) {
        if (cursor_.peek() != "[") return;
        const json::Location at = cursor_.peek().location;
        const double count = constants_.evaluate(cursor_.take_bracketed(), at).numbers[0];
        if (count < 1 || count > kMaxItems) {
            at.fail(fmt::format("an array must have from 1 to {} items", kMaxItems));
        }
        variable.count = static_cast<std::size_t>(count);
    }

    void declaration(Variable& variable) {
        if (is_precision(cursor_.peek().text)) cursor_.take();
        if (!type_named(cursor_.peek().text) && !is_sampler_type(cursor_.peek().text)) {
            cursor_.fail_expecting("a built-in type");
        }
        variable.type = cursor_.take().text;
        array_size(variable);
        const Token& name = cursor_.take_name();
        variable.name = name.text;
        variable.location = name.location;
        array_size(variable);
        items_ += std::max<std::size_t>(variable.count, 1);
        if (items_ > kMaxItemsInAll) {
            name.location.fail(
                fmt::format("uniforms and varyings may have {} items in all", kMaxItemsInAll));
        }
        if (!outline_.names.insert(name.text).second) {
            name.location.fail(quote(name.text) + " is declared twice");
        }
    }

    void hint(Uniform& uniform) {
        const Token& name = cursor_.take_name();
        uniform.hints.insert(name.text);
        if (cursor_.peek() != "(") return;
        for (const TokenSpan argument : arguments_of(cursor_.take_bracketed())) {
            if (name == "hint_range") {
                uniform.range.push_back(constants_.evaluate(argument, name.location).numbers[0]);
            } else if (!argument.empty() && argument[0].kind == Token::Kind::Text) {
                uniform.choices.push_back(argument[0].text.substr(1, argument[0].text.size() - 2));
            }
        }
    }

    void hints(Uniform& uniform) {
        if (!cursor_.take_if(":")) return;
        do {
            hint(uniform);
        } while (cursor_.take_if(","));
    }

    void uniform() {
        Uniform uniform{.is_global = cursor_.take_if("global"), .group = group_};
        uniform.is_instance = cursor_.take_if("instance");
        cursor_.expect("uniform");
        declaration(uniform);
        hints(uniform);
        if (cursor_.take_if("=")) {
            uniform.initial =
                constants_.evaluate(cursor_.take_until(";"), uniform.location).numbers;
            const std::optional<Type> type = type_named(uniform.type);
            if (!type ||
                uniform.initial.size() != type->size() * std::max<std::size_t>(uniform.count, 1)) {
                uniform.location.fail("the default of " + quote(uniform.name) +
                                      " is not of its type");
            }
        }
        cursor_.expect(";");
        outline_.uniforms.push_back(std::move(uniform));
    }

    void varying() {
        Varying varying{.is_flat = cursor_.take_if("flat")};
        cursor_.take_if("smooth");
        declaration(varying);
        if (!type_named(varying.type)) varying.location.fail("a varying cannot be a sampler");
        cursor_.expect(";");
        outline_.varyings.push_back(std::move(varying));
    }

    void constants(Cursor line) {
        if (is_precision(line.peek().text)) line.take();
        const std::optional<Type> type = type_named(line.take_name().text);
        if (line.peek() == "[") line.take_bracketed();
        do {
            const std::string& name = line.take_name().text;
            if (line.peek() == "[") line.take_bracketed();
            line.expect("=");
            constants_.define(name, line.take_until(","), type && type->scalar != Scalar::Float);
            outline_.names.insert(name);
        } while (line.take_if(","));
    }

    const std::string& callable() {
        const std::string& name = cursor_.take_name().text;
        outline_.names.insert(name);
        outline_.callables.insert(name);
        return name;
    }

    void definition() {
        const TokenSpan start = cursor_.rest();
        Definition definition;
        if (cursor_.take_if("const")) {
            constants({statement(), start[0].location});
        } else if (cursor_.take_if("struct")) {
            callable();
            cursor_.take_bracketed();
            cursor_.expect(";");
        } else {
            if (is_precision(cursor_.peek().text)) cursor_.take();
            cursor_.take_name();
            if (cursor_.peek() == "[") cursor_.take_bracketed();
            definition.function = callable();
            for (const std::string_view bracket : {"(", "{"}) {
                if (cursor_.peek() != bracket) cursor_.fail_expecting(quote(bracket));
                cursor_.take_bracketed();
            }
        }
        definition.tokens.assign(start.begin(), start.end() - std::ssize(cursor_.rest()));
        outline_.definitions.push_back(std::move(definition));
    }

    Cursor cursor_;
    Constants constants_;
    std::string group_;
    std::size_t items_ = 0;
    Outline outline_;
};

}  // namespace

const Definition* Outline::function(std::string_view name) const {
    const auto found = std::ranges::find(definitions, name, &Definition::function);
    return found == definitions.end() ? nullptr : &*found;
}

std::vector<const Definition*> Outline::needed_by(const std::string& function) const {
    // A function can call only functions defined above it, so one backward pass is enough.
    std::set<std::string> called{function};
    std::vector<const Definition*> needed;
    std::for_each(definitions.rbegin(), definitions.rend(), [&](const Definition& each) {
        if (!each.function.empty() && !called.contains(each.function)) return;
        needed.push_back(&each);
        for (std::size_t i = 1; i < each.tokens.size(); ++i) {
            if (each.tokens[i] == "(") called.insert(each.tokens[i - 1].text);
        }
    });
    std::ranges::reverse(needed);
    return needed;
}

Outline outline_of(TokenSpan tokens, const json::Location& start) {
    return Reader(tokens, start).read();
}

bool mentions(TokenSpan tokens, std::string_view word) {
    return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

}  // namespace retrofx::hosts::godot
