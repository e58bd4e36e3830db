#pragma once

#include "hosts/godot/resources/document.h"
#include "hosts/godot/resources/uids.h"

namespace retrofx::hosts::godot {

/// A resource in a document, such as a material, a shader or a texture.
struct Resource {
    std::string type;
    const Document* document = nullptr;  ///< Null if it is a file of another kind, or is missing.
    const Section* section = nullptr;
    std::string name;            ///< The resource's path, as written in the document.
    std::filesystem::path file;  ///< Empty if the resource is embedded, or its file is missing.
};

/// Resolves and caches the files that a shader refers to. A project.godot is optional.
class Project {
public:
    explicit Project(const std::filesystem::path& member);

    /// Resolves a relative, res:// or uid:// path written in the file `from`. Empty if not found.
    std::filesystem::path locate(const std::string& name, const std::filesystem::path& from,
                                 const json::Location& named_at);
    std::filesystem::path require(const std::string& name, const std::filesystem::path& from,
                                  const json::Location& named_at);

    /// A message for a name that locate() does not find.
    std::string cannot_find(const std::string& name) const;

    /// Parses and caches a document. The reference is valid for the project's lifetime.
    const Document& document(const SourceFile& file);
    const Document& document(const std::filesystem::path& path, const json::Location& named_at);
    /// The parsed project.godot, or null if there is none.
    const Document* settings();

    /// Resolves a SubResource() or ExtResource() reference. Returns nullopt for any other value.
    std::optional<Resource> follow(const Variant* reference, const Document& from);
    /// Resolves the reference in one of a resource's properties.
    std::optional<Resource> follow(const Resource& owner, std::string_view property) {
        return follow(owner.section->find(property), *owner.document);
    }
    Resource resource_at(const std::string& name, const std::filesystem::path& from,
                         const json::Location& named_at);

private:
    Resource resource_in(const std::filesystem::path& file, const std::string& name,
                         const json::Location& named_at);
    /// The file of an [ext_resource].
    std::filesystem::path locate(const Section& external, const std::filesystem::path& from);

    /// search() returns absolute paths. as_given() makes them relative if the user's path was.
    std::filesystem::path search(std::string name, const std::filesystem::path& from) const;
    std::filesystem::path as_given(const std::filesystem::path& path) const;

    bool is_relative_;
    std::filesystem::path root_;  ///< Empty without a project.godot.
    UidIndex uids_;
    std::map<std::filesystem::path, Document> documents_;
};

/// The top-level resource of a .tres file. Returns nullopt for a scene.
std::optional<Resource> main_resource(const Document& document);

}  // namespace retrofx::hosts::godot
