#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/error.h"

namespace retrofx::json {

/// A file, a built-in preset or a flag that values came from.
struct Origin {
    std::string name;
    std::filesystem::path folder;  ///< The base folder for relative paths.
};

struct Location {
    std::shared_ptr<const Origin> origin;
    int line = 0;  ///< One-based, or 0 if the origin has no lines.
    int column = 0;

    /// Prepends the location, such as "crt.json:14:7: ", to the message.
    std::string prefix(std::string_view message) const;

    /// Throws an InputError prefixed with this location.
    [[noreturn]] void fail(std::string_view message) const;

    /// Runs `work`, and prefixes any InputError with this location. Use it to read a file named
    /// here.
    template <typename Work>
    auto blame(Work work) const {
        try {
            return work();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }
};

class Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;  ///< In the order written.

/// A JSON value with its source location.
class Value {
public:
    Value() = default;
    template <std::same_as<bool> Flag>
    Value(Flag flag) : data_(flag) {}
    template <typename Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>) Value(Number number)
        : Value(static_cast<double>(number)) {}
    // These are defined out of line, since Member is incomplete here.
    Value(double number);
    Value(const char* text);
    Value(std::string text);
    Value(Array items);
    Value(Object members);

    Location location;

    bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
    bool is_flag() const { return std::holds_alternative<bool>(data_); }
    bool is_number() const { return std::holds_alternative<double>(data_); }
    bool is_text() const { return std::holds_alternative<std::string>(data_); }
    bool is_array() const { return std::holds_alternative<Array>(data_); }
    bool is_object() const { return std::holds_alternative<Object>(data_); }

    bool flag() const { return std::get<bool>(data_); }
    double number() const { return std::get<double>(data_); }
    const std::string& text() const { return std::get<std::string>(data_); }
    const Array& items() const { return std::get<Array>(data_); }
    Array& items() { return std::get<Array>(data_); }
    const Object& members() const { return std::get<Object>(data_); }
    Object& members() { return std::get<Object>(data_); }

    /// Returns null if this is not an object, or lacks the key.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);

    /// Adds a member to this object, or replaces the one with that key.
    Value& set(const std::string& key, Value value);
    void erase(std::string_view key);

    /// Throws "`subject` must be `expected`, not ...", with a short description of this value.
    [[noreturn]] void fail_expecting(std::string_view subject, std::string_view expected) const;

private:
    std::variant<std::monostate, bool, double, std::string, Array, Object> data_;
};

struct Member {
    std::string key;
    Value value;
    Location location;  ///< The key's location.
};

Value located(Value value, Location location);
Array to_array(const std::vector<std::string>& texts);

}  // namespace retrofx::json
