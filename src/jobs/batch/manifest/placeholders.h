#pragma once

#include <map>
#include <string>

#include "json/value.h"

namespace retrofx::jobs::batch {

/// The values of one job's placeholders, such as "{input}".
class Placeholders {
public:
    void define(const std::string& name, std::string value) { values_[name] = std::move(value); }

    /// Expands placeholders in an output path. Values are sanitised so that they cannot add or
    /// leave a folder. "{{" is a literal brace, and an unknown name is an error.
    std::string in_path(const json::Value& path) const;

    /// Expands placeholders without sanitising their values. Other braces and "${var}" are left for
    /// the preset.
    std::string in_text(std::string_view text) const;

private:
    std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace retrofx::jobs::batch
