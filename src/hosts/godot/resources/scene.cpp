#include "hosts/godot/resources/scene.h"

#include <utility>

namespace retrofx::hosts::godot {
namespace {

constexpr int kMaxInstanceDepth = 32;

std::string path_of(const Section& node) {
    const std::string parent = node.attribute("parent");
    if (parent.empty()) return ".";
    return (parent == "." ? "" : parent + "/") + node.attribute("name");
}

std::string parent_of(const std::string& node) {
    const std::size_t slash = node.rfind('/');
    return slash == std::string::npos ? "." : node.substr(0, slash);
}

std::string path_from(const std::string& ancestor, const std::string& node) {
    if (ancestor == node) return ".";
    return ancestor == "." ? node : node.substr(ancestor.size() + 1);
}

}  // namespace

Scene::Scene(const Document& document, Project& project) : document_(document), project_(project) {
    for (const Section& section : document.sections) {
        if (section.tag == "node") nodes_.push_back(path_of(section));
    }
}

const Section* Scene::section_of(const Document& document, const std::string& node) {
    const auto [known, is_new] = sections_.try_emplace(&document);
    if (is_new) {
        for (const Section& section : document.sections) {
            if (section.tag == "node") known->second.emplace(path_of(section), &section);
        }
    }
    const auto found = known->second.find(node);
    return found == known->second.end() ? nullptr : found->second;
}

Given Scene::property(const std::string& node, std::string_view name) {
    const Document* document = &document_;
    std::string path = node;
    for (int depth = 0; depth < kMaxInstanceDepth; ++depth) {
        if (const Section* own = section_of(*document, path)) {
            if (const Variant* value = own->find(name)) return {value, document};
            if (!own->attribute("type").empty()) return {};  // The node is not instanced.
        }
        const auto instance_at = [&](const std::string& each) {
            const Section* section = section_of(*document, each);
            return section != nullptr ? find(section->heading, "instance") : nullptr;
        };
        std::string top = path;
        while (top != "." && instance_at(top) == nullptr) top = parent_of(top);
        const std::optional<Resource> base = project_.follow(instance_at(top), *document);
        if (!base || base->file.extension() != ".tscn") return {};
        document = &project_.document(base->file, instance_at(top)->location);
        path = path_from(top, path);
    }
    document->sections[0].location.fail("this scene instances itself, or scenes nest too deeply");
}

std::vector<Resource> Scene::materials_of(const std::string& node) {
    const auto resource_in = [&](const std::string& owner, std::string_view name) {
        const Given given = property(owner, name);
        return given.value != nullptr ? project_.follow(given.value, *given.document)
                                      : std::nullopt;
    };
    const auto uses_parents = [&](const std::string& each) {
        const Variant* flag = property(each, "use_parent_material").value;
        return flag != nullptr && flag->text == "true";
    };
    std::string owner = node;
    while (owner != "." && uses_parents(owner)) owner = parent_of(owner);

    // The first property that is set takes precedence. "material/0" is Godot 3's name for the
    // second.
    std::optional<Resource> main;
    for (const char* name :
         {"material_override", "surface_material_override/0", "material/0", "material"}) {
        if (!main) main = resource_in(owner, name);
    }
    if (!main) {
        const std::optional<Resource> mesh = resource_in(owner, "mesh");
        if (mesh && mesh->section != nullptr) main = project_.follow(*mesh, "material");
    }
    std::vector<Resource> materials;
    if (main) materials.push_back(std::move(*main));
    if (auto overlay = resource_in(owner, "material_overlay")) {
        materials.push_back(std::move(*overlay));
    }
    return materials;
}

}  // namespace retrofx::hosts::godot
