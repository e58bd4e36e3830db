#pragma once

#include <map>
#include <string>

#include "json/value.h"

namespace retrofx::jobs::batch {

/// What "{input}" and its like stand for in one job.
class Placeholders {
public:
    void define(const std::string& name, std::string value) { values_[name] = std::move(value); }

    /// No value can add a folder, or lead out of one. "{{" is a brace, and an unknown name an
    /// error.
    std::string in_path(const json::Value& path) const;

    /// Values go in as they are. Other braces, and "${var}", are left for the preset.
    std::string in_text(std::string_view text) const;

private:
    std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace retrofx::jobs::batch
