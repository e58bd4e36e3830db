#include "preset/input_source.h"

#include <algorithm>
#include <utility>

#include "effects/catalog.h"
#include "effects/sources/footage/input.h"
#include "param/reader.h"
#include "preset/overrides.h"

namespace retrofx::preset {
namespace {

bool has_input_source(const json::Value& value) {
    if (value.is_array()) return std::ranges::any_of(value.items(), has_input_source);
    if (!value.is_object()) return false;
    const json::Value* type = value.find("type");
    return (type != nullptr && type->is_text() && type->text() == effects::kInputType) ||
           std::ranges::any_of(value.members(), has_input_source, &json::Member::value);
}

json::Value with_path_key(const json::Value& written) {
    if (written.is_object()) return written;
    return json::located(json::Object{{"path", written, written.location}}, written.location);
}

}  // namespace

bool places_input(const json::Value& document) {
    return document.find("input") != nullptr || has_input_source(document);
}

void replace_input(json::Value& document, const json::Value& path) {
    json::Value input = with_path_key(path);
    // A given crop or grid describes the old file, but an automatic one suits any footage.
    const json::Value* old = document.find("input");
    for (const char* key : {"crop", "grid"}) {
        const json::Value* kept = old != nullptr ? old->find(key) : nullptr;
        if (kept != nullptr && kept->is_text() && kept->text() == "auto") input.set(key, *kept);
    }
    document.set("input", std::move(input));
}

void InputSource::take_from(json::Value& document, param::Scope& scope) {
    const json::Value* written = document.find("input");
    if (written != nullptr && keys_.is_null()) {
        const auto [value, own_scope] = scope.resolve(*written);
        keys_ = with_path_key(value);
        json::Value* path = keys_.find("path");
        if (path == nullptr) {
            value.location.fail(R"(the input has no "path"; give it one with -i FILE)");
        }
        // The path is resolved here, because a source in an included preset has other vars.
        const param::Setting file =
            param::Reader().read(param::path("", ""), "input", *path, own_scope);
        json::Location location = file.location;
        if (location.origin)
            location.origin =
                std::make_shared<json::Origin>(json::Origin{location.origin->name, {}});
        *path = json::located(escape_vars(file.text()), location);
    }
    document.erase("input");
}

json::Value InputSource::resolved(json::Value source) {
    if (keys_.is_null()) source.location.fail("this source shows the input; give one with -i FILE");
    if (const json::Value* path = source.find("path")) {
        path->location.fail(
            R"(an "input" source has no "path"; remove its "type" to show that file)");
    }
    is_used_ = true;
    source.erase("type");
    for (const json::Member& each : keys_.members()) {
        if (source.find(each.key) == nullptr) source.members().push_back(each);
    }

    // A layout that is written for video also takes files that have no use for these keys.
    param::Scope no_vars;
    const param::Setting path =
        param::Reader().read(param::path("", ""), "input", *keys_.find("path"), no_vars);
    const effects::SourceSpec& spec =
        *path.location.blame([&] { return &effects::source_for(path.path()); });
    for (const char* key : {"volume", "speed", "interpolation"}) {
        if (param::find(spec.entry.params, key) == nullptr) source.erase(key);
    }
    // A cast has a speed, but no ramps.
    const json::Value* speed = source.find("speed");
    if (speed != nullptr && !speed->is_number() && !effects::plays_footage(spec.entry.name))
        source.erase("speed");
    if (spec.entry.name == "image" || spec.entry.name == "map") source.erase("trim");
    return source;
}

}  // namespace retrofx::preset
