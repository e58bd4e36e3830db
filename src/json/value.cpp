#include "json/value.h"

#include <utility>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx::json {
namespace {

std::string describe(const Value& value) {
    if (value.is_flag()) return value.flag() ? "true" : "false";
    if (value.is_number()) return fmt::format("{}", value.number());
    if (value.is_text()) return quote(value.text());
    if (value.is_array()) return fmt::format("a list of {}", value.items().size());
    return value.is_object() ? "an object" : "null";
}

}  // namespace

std::string Location::prefix(std::string_view message) const {
    if (!origin) return std::string(message);
    if (line == 0) return fmt::format("{}: {}", origin->name, message);
    if (column == 0) return fmt::format("{}:{}: {}", origin->name, line, message);
    return fmt::format("{}:{}:{}: {}", origin->name, line, column, message);
}

void Location::fail(std::string_view message) const {
    throw InputError(prefix(message));
}

Value::Value(double number) : data_(number) {}

Value::Value(const char* text) : data_(std::string(text)) {}

Value::Value(std::string text) : data_(std::move(text)) {}

Value::Value(Array items) : data_(std::move(items)) {}

Value::Value(Object members) : data_(std::move(members)) {}

const Value* Value::find(std::string_view key) const {
    if (!is_object()) return nullptr;
    for (const Member& member : members()) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

Value* Value::find(std::string_view key) {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::set(const std::string& key, Value value) {
    if (Value* existing = find(key)) return *existing = std::move(value);
    Location place = value.location;
    members().push_back({key, std::move(value), std::move(place)});
    return members().back().value;
}

void Value::erase(std::string_view key) {
    std::erase_if(members(), [&](const Member& member) { return member.key == key; });
}

void Value::fail_expecting(std::string_view subject, std::string_view expected) const {
    location.fail(fmt::format("{} must be {}, not {}", subject, expected, describe(*this)));
}

Value located(Value value, Location location) {
    value.location = std::move(location);
    return value;
}

Array to_array(const std::vector<std::string>& texts) {
    return {texts.begin(), texts.end()};
}

}  // namespace retrofx::json
