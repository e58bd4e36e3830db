#include "param/reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "io/typed_text.h"
#include "json/cost.h"
#include "param/read_animated.h"
#include "param/read_size.h"
#include "param/unknown_key.h"

namespace retrofx::param {
namespace {

/// Also accepts "true" and "false" as text, since the command line passes scalars as text.
std::optional<bool> flag_from(const json::Value& value) {
    if (value.is_flag()) return value.flag();
    if (!value.is_text() || (value.text() != "true" && value.text() != "false"))
        return std::nullopt;
    return value.text() == "true";
}

/// Text refers to vars only through "${name}", so bare words must not be reported as vars.
json::Location location_of_text(const json::Value& value, Scope& scope) {
    const bool has_var = value.is_text() && value.text().find("${") != std::string::npos;
    return has_var ? scope.location_of(value) : value.location;
}

/// Returns a copy with vars substituted.
json::Value expanded(const json::Value& written, Scope& written_scope, int depth = 0) {
    const auto [value, scope] = written_scope.resolve(written);
    if (value.is_text())
        return json::located(scope.interpolate(value), location_of_text(value, scope));
    if (depth == 0 || &value != &written) json::spend_on(value);
    json::Value copy = value;
    // No custom form nests deeper, and stopping here bounds vars that contain each other.
    if (depth == 1) return copy;
    if (copy.is_array()) {
        for (json::Value& item : copy.items()) item = expanded(item, scope, depth + 1);
    } else if (copy.is_object()) {
        for (json::Member& each : copy.members())
            each.value = expanded(each.value, scope, depth + 1);
    }
    return copy;
}

std::string read_path(const std::string& subject, const json::Value& value, Scope& scope) {
    std::string text = scope.interpolate(value);
    if (text.empty()) value.fail_expecting(subject, "a path");
    if (text.starts_with(kBuiltinPrefix) || !value.location.origin) return text;

    const std::filesystem::path& folder = value.location.origin->folder;
    if (const auto mistake = mistake_in_path(text, folder)) value.location.fail(*mistake);
    return folder / text;
}

std::string read_choice(const Spec& spec, const std::string& subject, const json::Value& value,
                        Scope& scope) {
    std::string text = scope.interpolate(value);
    if (std::find(spec.choices.begin(), spec.choices.end(), text) == spec.choices.end()) {
        location_of_text(value, scope)
            .fail(fmt::format("{} cannot be {}{}", subject, quote(text),
                              suggest(text, spec.choices)));
    }
    return text;
}

/// Whether the value's JSON type suits the spec. Its contents are not checked.
bool fits(const Spec& spec, const json::Value& value) {
    const bool has_keys = value.find("keys") != nullptr;
    switch (spec.kind) {
        case Kind::Number:
        case Kind::Integer: return value.is_number() || value.is_text() || has_keys;
        case Kind::Point:
        case Kind::Color: return value.is_array() || value.is_text() || has_keys;
        case Kind::Size: return value.is_array() || value.is_text();
        case Kind::Flag: return flag_from(value).has_value();
        case Kind::Text:
        case Kind::Choice:
        case Kind::Path: return value.is_text() || value.is_number();
        case Kind::List:
        case Kind::Effects: return value.is_array();
        case Kind::Object:
        case Kind::Map:
        case Kind::Tagged: return value.is_object();
        case Kind::Source: return value.is_object() || value.is_text();
        case Kind::OneOf:
            return std::any_of(spec.members.begin(), spec.members.end(),
                               [&](const Spec& each) { return fits(each, value); });
        case Kind::Custom: return true;
    }
    return false;
}

/// Selects the alternative of a OneOf. A Choice fits any text or number, so it ranks first if the
/// value is one of its choices, and last otherwise.
const Spec& alternative_for(const Table& alternatives, const json::Value& value, Scope& scope) {
    const auto rank = [&](const Spec& each) {
        if (!fits(each, value)) return 0;
        if (each.kind != Kind::Choice) return 2;
        return std::ranges::count(each.choices, scope.interpolate(value)) > 0 ? 3 : 1;
    };
    return *std::ranges::max_element(alternatives, {}, rank);
}

}  // namespace

/// Limits the depth and size of var expansion, since lists and objects can contain each other.
class Reader::Visit {
public:
    Visit(Reader& reader, const json::Location& location, bool enters_var)
        : reader_(reader), was_in_var_(reader.is_in_var_) {
        if (reader.depth_ == 0) reader.values_from_vars_ = 0;
        if (reader.depth_ >= limits::kSettingDepth) {
            location.fail(fmt::format(
                "this is nested deeper than the limit of {}; does a var contain itself?",
                limits::kSettingDepth));
        }
        if (was_in_var_ && ++reader.values_from_vars_ > limits::kValuesFromVars) {
            location.fail(fmt::format("vars expand to more than the limit of {} values",
                                      limits::kValuesFromVars));
        }
        ++reader.depth_;
        reader.is_in_var_ = was_in_var_ || enters_var;
    }
    ~Visit() {
        --reader_.depth_;
        reader_.is_in_var_ = was_in_var_;
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

private:
    Reader& reader_;
    bool was_in_var_;
};

Setting Reader::read(const Spec& spec, const std::string& subject, const json::Value& written,
                     Scope& written_scope) {
    const auto [value, scope] = written_scope.resolve(written);
    const Visit visit(*this, written.location, &value != &written);
    if (!fits(spec, value) && !(component_count(spec.kind) > 0 && value.is_object())) {
        value.fail_expecting(subject, forms_of(spec));
    }

    Setting setting;
    if (spec.kind == Kind::OneOf) {
        const Spec& alternative = alternative_for(spec.members, value, scope);
        // The Choice's own error message would not mention true and false.
        if (alternative.kind == Kind::Choice && spec.members.front().kind == Kind::Flag &&
            std::ranges::count(alternative.choices, scope.interpolate(value)) == 0) {
            value.fail_expecting(subject, forms_of(spec));
        }
        // Nor would a Size's mention the choices.
        if (alternative.kind == Kind::Size && value.is_text() &&
            !read_size(json::located(scope.interpolate(value), value.location))) {
            value.fail_expecting(subject, forms_of(spec));
        }
        setting = read(alternative, subject, value, scope);
    } else if (spec.kind == Kind::Object) {
        setting = read_object(spec.members, subject, value, scope);
    } else if (spec.kind == Kind::Tagged) {
        const Spec& type = spec.members[read_type(names_of(spec.members), spec.name, value, scope)];
        setting = read_typed(type.members, type.name, value, scope);
    } else if (spec.kind == Kind::Source || spec.kind == Kind::Effects) {
        setting = read_chain_part(spec, value, scope);
        setting.kind = spec.kind;
    } else {
        setting.kind = spec.kind;
        setting.unit = spec.unit;
        setting.data = read_data(spec, subject, value, scope);
    }
    setting.name = spec.name;
    setting.location = component_count(setting.kind) > 0 ? scope.location_of(value)
                                                         : location_of_text(value, scope);
    setting.is_given = true;
    return setting;
}

Setting::Data Reader::read_data(const Spec& spec, const std::string& subject,
                                const json::Value& value, Scope& scope) {
    Setting::Children children;
    switch (spec.kind) {
        case Kind::Flag: return *flag_from(value);
        case Kind::Text: return scope.interpolate(value);
        case Kind::Choice: return read_choice(spec, subject, value, scope);
        case Kind::Path: return read_path(subject, value, scope);
        case Kind::Custom: return expanded(value, scope);
        case Kind::Size: {
            const std::optional<Size> size = read_size(expanded(value, scope));
            if (!size || size->area() == 0) value.fail_expecting(subject, forms_of(spec));
            return *size;
        }
        case Kind::List:
            if (value.items().size() < spec.min_items) {
                value.fail_expecting(subject, fmt::format("a list of {} or more", spec.min_items));
            }
            if (spec.max_items && value.items().size() > *spec.max_items) {
                value.fail_expecting(subject,
                                     fmt::format("a list of {} or fewer", *spec.max_items));
            }
            Budget::spend(Cost::Settings, value.items().size());
            for (const json::Value& item : value.items()) {
                const std::string name = fmt::format("{}[{}]", subject, children.size());
                const Spec& each = spec.members.front();
                if (spec.unit == Unit::Box) {
                    const Unit side = children.size() % 2 == 0 ? Unit::Columns : Unit::Grid;
                    children.push_back(read(Spec(each).in_pixels(side), name, item, scope));
                } else {
                    children.push_back(read(each, name, item, scope));
                }
            }
            return children;
        case Kind::Map:
            Budget::spend(Cost::Settings, value.members().size());
            for (const json::Member& each : value.members()) {
                Budget::spend(Cost::TextBytes, each.key.size());
                children.push_back(
                    read(spec.members.front(), subject + '.' + each.key, each.value, scope));
                children.back().name = each.key;
            }
            return children;
        default: return read_animated(spec, subject, value, scope);
    }
}

Setting Reader::read_object(const Table& table, const std::string& subject,
                            const json::Value& value, Scope& scope) {
    return read_members(table, subject, value, scope, false);
}

Setting Reader::read_typed(const Table& table, const std::string& type, const json::Value& object,
                           Scope& scope) {
    Setting setting = read_members(table, type, object, scope, true);
    setting.type = type;
    return setting;
}

Setting Reader::read_members(const Table& table, const std::string& subject,
                             const json::Value& object, Scope& scope, bool has_type) {
    const std::string owner = subject.empty() ? "a preset" : subject;
    if (!object.is_object()) object.fail_expecting(owner, "an object");
    for (const json::Member& member : object.members()) {
        if (find(table, member.key) != nullptr || (has_type && member.key == "type")) continue;
        throw UnknownKey(member.location,
                         fmt::format("{} has no setting {}{}", owner, quote(member.key),
                                     suggest(member.key, names_of(table))));
    }

    Budget::spend(Cost::Settings, table.size());
    Setting::Children members;
    members.reserve(table.size());
    for (const Spec& spec : table) {
        if (const json::Value* value = object.find(spec.name)) {
            members.push_back(
                read(spec, subject.empty() ? spec.name : subject + '.' + spec.name, *value, scope));
        } else if (spec.is_required) {
            object.location.fail(
                fmt::format("{} needs {}: {}", owner, quote(spec.name), forms_of(spec)));
        } else {
            members.push_back(read_default(spec, object.location));
        }
    }
    return {.location = object.location, .is_given = true, .data = std::move(members)};
}

Setting Reader::read_default(const Spec& spec, const json::Location& location) {
    Setting setting{.name = spec.name, .kind = spec.kind};
    if (!spec.initial.is_null()) {
        Scope no_vars;
        setting = read(spec, spec.name, spec.initial, no_vars);
    } else if (spec.kind == Kind::Object) {
        Budget::spend(Cost::Settings, spec.members.size());
        setting.data = Setting::Children{};
        for (const Spec& member : spec.members) {
            setting.items().push_back(read_default(member, location));
        }
    } else if (spec.kind == Kind::List || spec.kind == Kind::Map || spec.kind == Kind::Effects) {
        setting.data = Setting::Children{};
    }
    setting.location = location;
    setting.is_given = false;
    return setting;
}

std::size_t Reader::read_type(const std::vector<std::string>& types, const std::string& noun,
                              const json::Value& object, Scope& scope) {
    if (!object.is_object()) object.fail_expecting("each " + noun, R"(an object with a "type")");
    const json::Value* type = object.find("type");
    if (type == nullptr) object.location.fail(fmt::format(R"(this {} needs a "type")", noun));
    if (!type->is_text()) type->fail_expecting(R"("type")", "text");

    const std::string name = scope.interpolate(*type);
    const auto found = std::find(types.begin(), types.end(), name);
    if (found == types.end()) {
        type->location.fail(
            fmt::format("there is no {} {}{}", noun, quote(name), suggest(name, types)));
    }
    return found - types.begin();
}

Setting Reader::read_chain_part(const Spec& spec, const json::Value& value, Scope&) {
    value.location.fail(quote(spec.name) + " can only be used in a preset");
}

}  // namespace retrofx::param
