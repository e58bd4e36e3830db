#pragma once

#include "hosts/godot/resources/document.h"
#include "hosts/godot/resources/uids.h"

namespace retrofx::hosts::godot {

/// A resource in a document: a material, a shader, a texture...
struct Resource {
    std::string type;
    const Document* document = nullptr;  ///< Null if it is a file of another kind, or is missing.
    const Section* section = nullptr;
    std::string name;            ///< Of its own file, as the document has it.
    std::filesystem::path file;  ///< Empty if it has none, or that is missing.
};

/// The files round a shader. There need not be a project.godot among them.
class Project {
public:
    explicit Project(const std::filesystem::path& member);

    /// The file that `from` means by a relative, res:// or uid:// path. Empty if there is none.
    std::filesystem::path locate(const std::string& name, const std::filesystem::path& from,
                                 const json::Location& named_at);
    std::filesystem::path require(const std::string& name, const std::filesystem::path& from,
                                  const json::Location& named_at);

    /// A message for a name that locate() does not find.
    std::string cannot_find(const std::string& name) const;

    /// Both last as long as the project.
    const Document& document(const SourceFile& file);
    const Document& document(const std::filesystem::path& path, const json::Location& named_at);
    /// project.godot, or null.
    const Document* settings();

    /// What a SubResource() or an ExtResource() stands for. Nothing for any other value.
    std::optional<Resource> follow(const Variant* reference, const Document& from);
    /// The same for one of a resource's properties.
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

    /// The search goes by absolute paths, but errors name files as the user named the first.
    std::filesystem::path search(std::string name, const std::filesystem::path& from) const;
    std::filesystem::path as_given(const std::filesystem::path& path) const;

    bool is_relative_;
    std::filesystem::path root_;  ///< Empty without a project.godot.
    UidIndex uids_;
    std::map<std::filesystem::path, Document> documents_;
};

/// What a .tres file as a whole holds. Nothing for a scene.
std::optional<Resource> main_resource(const Document& document);

}  // namespace retrofx::hosts::godot
