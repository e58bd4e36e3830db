#include "hosts/godot/resources/project.h"

#include <algorithm>

#include "io/extension.h"
#include "io/input_file.h"

namespace retrofx::hosts::godot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSettingsName = "project.godot";
constexpr std::string_view kRootPrefix = "res://";

/// The ancestor folders of a file, innermost first.
std::vector<fs::path> folders_above(const fs::path& file) {
    std::vector<fs::path> folders{absolute(file).lexically_normal().parent_path()};
    while (folders.back().has_relative_path()) folders.push_back(folders.back().parent_path());
    return folders;
}

fs::path file_under(const fs::path& folder, const fs::path& relative) {
    return Files::find(folder, relative).value_or(fs::path()).lexically_normal();
}

fs::path root_of(const fs::path& member) {
    for (const fs::path& folder : folders_above(member)) {
        if (input_exists(folder / kSettingsName)) return folder;
    }
    return {};
}

}  // namespace

Project::Project(const fs::path& member)
    : is_relative_(member.is_relative()),
      root_(root_of(member)),
      uids_(as_given(root_.empty() ? folders_above(member).front() : root_)) {}

fs::path Project::as_given(const fs::path& path) const {
    return is_relative_ ? path.lexically_proximate(fs::current_path()) : path;
}

fs::path Project::locate(const std::string& name, const fs::path& from,
                         const json::Location& named_at) {
    if (is_uid(name)) return named_at.blame([&] { return uids_.find(name); });
    return as_given(search(name, from));
}

fs::path Project::locate(const Section& external, const fs::path& from) {
    const std::string uid = external.attribute("uid");
    const fs::path by_path = locate(external.attribute("path"), from, external.location);
    // Outside a project the folder could be anything, so the search by UID is a last resort.
    const bool is_settled =
        !is_uid(uid) || (!by_path.empty() && (root_.empty() || uid_of(by_path) == uid));
    const fs::path by_uid = is_settled ? fs::path() : locate(uid, from, external.location);
    return by_uid.empty() ? by_path : by_uid;
}

fs::path Project::search(std::string name, const fs::path& from) const {
    std::ranges::replace(name, '\\', '/');
    const std::vector<fs::path> folders = folders_above(from);
    if (!name.starts_with(kRootPrefix)) return file_under(folders.front(), name);

    const fs::path relative = fs::path(name.substr(kRootPrefix.size())).relative_path();
    if (!root_.empty()) {
        if (fs::path found = file_under(root_, relative); !found.empty()) return found;
    }
    // The files may have been copied out of their project, with or without their folders.
    for (const fs::path& folder : folders) {
        if (fs::path found = file_under(folder, relative); !found.empty()) return found;
        if (folder == root_) return {};
    }
    fs::path suffix;
    fs::path best;
    for (fs::path rest = relative; rest.has_filename() && suffix.native().size() < FILENAME_MAX;
         rest = rest.parent_path()) {
        suffix = suffix.empty() ? rest.filename() : rest.filename() / suffix;
        if (fs::path found = file_under(folders.front(), suffix); !found.empty()) best = found;
    }
    return best;
}

std::string Project::cannot_find(const std::string& name) const {
    const bool lacks_root = root_.empty() && (name.starts_with(kRootPrefix) || is_uid(name));
    const char* why = lacks_root     ? "; no folder above has a project.godot to mark res://"
                      : is_uid(name) ? "; no .uid, .import or .tres file of the project has that ID"
                                     : "";
    return "cannot find " + quote(name) + why;
}

fs::path Project::require(const std::string& name, const fs::path& from,
                          const json::Location& named_at) {
    fs::path path = locate(name, from, named_at);
    if (path.empty()) named_at.fail(cannot_find(name));
    return path;
}

const Document& Project::document(const SourceFile& file) {
    return documents_.try_emplace(file.path.lexically_normal(), parse_document(file)).first->second;
}

const Document& Project::document(const fs::path& path, const json::Location& named_at) {
    const auto found = documents_.find(path.lexically_normal());
    return found != documents_.end() ? found->second : document(Files::read(path, named_at));
}

const Document* Project::settings() {
    return root_.empty() ? nullptr : &document(as_given(root_ / kSettingsName), {});
}

Resource Project::resource_at(const std::string& name, const fs::path& from,
                              const json::Location& named_at) {
    return resource_in(locate(name, from, named_at), name, named_at);
}

Resource Project::resource_in(const fs::path& file, const std::string& name,
                              const json::Location& named_at) {
    Resource resource;
    if (extension_of(file) == ".tres") {
        const auto inner = main_resource(document(file, named_at));
        if (!inner) named_at.fail(quote(name) + " holds no resource");
        resource = *inner;
    }
    resource.name = name;
    resource.file = file;
    return resource;
}

std::optional<Resource> Project::follow(const Variant* reference, const Document& from) {
    if (reference == nullptr) return std::nullopt;
    const bool is_inside = reference->type == "SubResource";
    if (!is_inside && reference->type != "ExtResource") return std::nullopt;

    for (const Section& section : from.sections) {
        if (section.tag != (is_inside ? "sub_resource" : "ext_resource")) continue;
        if (section.attribute("id") != reference->text) continue;
        if (is_inside) return Resource{section.attribute("type"), &from, &section};
        const std::string path = section.attribute("path");
        Resource resource =
            resource_in(locate(section, from.path), path.empty() ? section.attribute("uid") : path,
                        section.location);
        if (resource.type.empty()) resource.type = section.attribute("type");
        return resource;
    }
    reference->location.fail("the file has no " + reference->type + " " + quote(reference->text));
}

std::optional<Resource> main_resource(const Document& document) {
    const Section* heading = document.find("gd_resource");
    const Section* body = document.find("resource");
    if (heading == nullptr) return std::nullopt;
    return Resource{heading->attribute("type"), &document, body != nullptr ? body : heading};
}

}  // namespace retrofx::hosts::godot
