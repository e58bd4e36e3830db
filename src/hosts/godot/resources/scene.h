#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/godot/resources/project.h"

namespace retrofx::hosts::godot {

/// A value, and the document whose resources it refers to. Both are null if there is none.
struct Given {
    const Variant* value = nullptr;
    const Document* document = nullptr;
};

/// The nodes of a .tscn file. Each is named by its path from the root, which is ".".
class Scene {
public:
    Scene(const Document& document, Project& project);

    /// The nodes that the file itself lists, in file order.
    const std::vector<std::string>& nodes() const { return nodes_; }

    /// Looks up a property in this file, and then in the scene that the node instances or inherits.
    Given property(const std::string& node, std::string_view name);

    /// The materials that a node is drawn with, of any type.
    std::vector<Resource> materials_of(const std::string& node);

private:
    const Section* section_of(const Document& document, const std::string& node);

    const Document& document_;
    Project& project_;
    std::vector<std::string> nodes_;
    std::map<const Document*, std::map<std::string, const Section*>> sections_;
};

}  // namespace retrofx::hosts::godot
