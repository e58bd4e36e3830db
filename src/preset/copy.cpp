#include "preset/copy.h"

#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <variant>

#include "base/strings.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/edit.h"
#include "json/write.h"
#include "preset/composition.h"
#include "preset/document.h"
#include "preset/overrides.h"

namespace retrofx::preset {
namespace {

/// The command line gives every plain value as text. This writes each as a file would, according to
/// what the loader took it for.
class TypedValues {
public:
    TypedValues(const param::Setting& settings, std::filesystem::path folder)
        : folder_(std::move(folder)) {
        collect(settings);
    }

    /// Converts the parts of `value` that do not come from `builtin`.
    void convert(json::Value& value, const json::Origin* builtin) const {
        if (value.is_array()) {
            for (json::Value& item : value.items()) convert(item, builtin);
        } else if (value.is_object()) {
            for (json::Member& member : value.members()) convert(member.value, builtin);
        } else if (value.is_text() && value.location.origin.get() != builtin) {
            value = converted(value.text(), value.location);
        }
    }

private:
    void collect(const param::Setting& setting) {
        if (std::holds_alternative<param::Setting::Children>(setting.data)) {
            for (const param::Setting& each : setting.items()) collect(each);
        }
        if (!setting.is_given) return;
        if (setting.kind == param::Kind::Flag && setting.location.origin) {
            switches_.insert(setting.location.origin->name);
        }
        if (setting.kind == param::Kind::Path) paths_.insert(setting.text());
        // A font and a palette may be either a name or a file.
        const json::Value* custom = std::get_if<json::Value>(&setting.data);
        std::string name;
        if (custom != nullptr && custom->is_text()) name = custom->text();
        if (setting.kind == param::Kind::Text && setting.name == "font") name = setting.text();
        std::error_code missing;
        if (std::filesystem::is_regular_file(name, missing)) paths_.insert(name);
    }

    json::Value converted(const std::string& text, const json::Location& flag) const {
        if (!is_utf8(text)) flag.fail("a preset cannot hold this name, since it is not UTF-8");
        if (paths_.contains(text)) {
            const std::filesystem::path path = text;
            const bool is_fixed = path.is_absolute() || text.starts_with(kBuiltinPrefix);
            if (is_fixed || folder_.empty()) return text;
            return std::filesystem::proximate(path, folder_).string();
        }
        if ((text == "true" || text == "false") && switches_.contains(flag.origin->name)) {
            return text == "true";
        }
        const std::optional<double> number = parse_number(text);
        if (number && json::to_line(*number) == text) return *number;
        return text;
    }

    std::filesystem::path folder_;
    std::set<std::string> switches_;  ///< The flags whose values were read as true or false.
    std::set<std::string> paths_;
};

}  // namespace

std::string copy_builtin(const std::string& name, const std::vector<std::string>& sets,
                         const std::filesystem::path& folder) {
    const std::string_view text = builtin_text(name);
    if (sets.empty()) return std::string(text);
    const Preset preset = load({.preset = name, .sets = sets, .lends_source = true});
    compose(preset);

    const json::Value before = read_builtin(name);
    json::Value after = before;
    Overrides overrides({});
    for (const std::string& set : sets) overrides.add_assignment("--set", set);
    overrides.apply_to_root(after);
    overrides.check_all_in_root();
    TypedValues(preset.settings, folder).convert(after, before.location.origin.get());
    return json::edited(text, before, after);
}

}  // namespace retrofx::preset
