#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/geometry.h"
#include "json/value.h"

namespace retrofx::tiled {

/// Reads a map, a tileset or a template, in XML or JSON. The result has the keys of Tiled's JSON
/// format, except that a list of cells is CSV text. Throws InputError.
json::Value read_document(const std::filesystem::path& path);

/// These read an object's member, and throw InputError if it has another type.
double number_of(const json::Value& object, const char* key, double fallback = 0);
int integer_of(const json::Value& object, const char* key, int min = 0);
Vec2 point_of(const json::Value& object, const char* x, const char* y, double fallback = 0);
bool flag_of(const json::Value& object, const char* key, bool fallback = false);
std::string text_of(const json::Value& object, const char* key);
/// Tiled writes "#RRGGBB" or "#AARRGGBB", and may omit the "#".
std::optional<Vec4> color_of(const json::Value& object, const char* key);
/// Empty if the member is missing. Otherwise it is relative to the document's folder.
std::filesystem::path path_of(const json::Value& object, const char* key);
const json::Array& objects_of(const json::Value& owner, const char* key);

}  // namespace retrofx::tiled
