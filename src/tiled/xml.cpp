#include "tiled/xml.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::tiled {
namespace {

using json::Value;

const std::set<std::string_view> kTextAttributes{"name", "source", "template", "trans",
                                                 "tintcolor"};
const std::set<std::string_view> kFlagAttributes{"visible", "infinite", "repeatx", "repeaty"};

/// The elements that JSON has in a list, and the key of that list.
const std::map<std::string_view, std::string> kListKeys{
    {"layer", "layers"},   {"objectgroup", "layers"}, {"imagelayer", "layers"},
    {"group", "layers"},   {"tileset", "tilesets"},   {"tile", "tiles"},
    {"object", "objects"}, {"chunk", "chunks"},       {"frame", "animation"}};

/// The attributes of <image>, as keys of its parent.
const std::map<std::string_view, std::string> kImageKeys{{"source", "image"},
                                                         {"width", "imagewidth"},
                                                         {"height", "imageheight"},
                                                         {"trans", "transparentcolor"}};

class XmlConverter {
public:
    XmlConverter(std::string_view text, const json::Origin& origin)
        : origin_(std::make_shared<const json::Origin>(origin)) {
        for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;)
            line_starts_.push_back(static_cast<std::ptrdiff_t>(++at));
    }

    json::Location locate(std::ptrdiff_t offset) const {
        const auto next = std::upper_bound(line_starts_.begin() + 1, line_starts_.end(), offset);
        return {origin_, static_cast<int>(next - line_starts_.begin()),
                static_cast<int>(offset - *(next - 1) + 1)};
    }

    Value convert(pugi::xml_node element, std::size_t depth) {
        Value object = json::located(json::Object{}, locate(element.offset_debug() - 1));
        if (depth > limits::kJsonDepth)
            object.location.fail(
                fmt::format("elements are nested deeper than the limit of {}", limits::kJsonDepth));
        for (const pugi::xml_attribute attribute : element.attributes())
            put(object, attribute.name(), value_of(attribute));
        const std::string_view name = element.name();
        put(object, "type", name == "layer" ? "tilelayer" : std::string(name));
        if (name == "data" || name == "chunk") add_cells(element, object);
        for (const pugi::xml_node child : element.children()) {
            const bool is_cell =
                (name == "data" || name == "chunk") && std::string_view(child.name()) != "chunk";
            if (child.type() == pugi::node_element && !is_cell)
                add_child(name, child, convert(child, depth + 1), object);
        }
        return object;
    }

private:
    static Value value_of(pugi::xml_attribute attribute) {
        if (kFlagAttributes.contains(attribute.name())) return attribute.as_bool();
        const auto number = kTextAttributes.contains(attribute.name())
                                ? std::nullopt
                                : parse_number(attribute.value());
        return number ? Value(*number) : Value(attribute.value());
    }

    void count(const json::Location& location) {
        if (++values_ > limits::kJsonValues)
            location.fail(
                fmt::format("the file has more values than the limit of {}", limits::kJsonValues));
    }

    void put(Value& object, const std::string& key, Value value) {
        constexpr std::size_t kMaxKeys =
            64;  // Tiled writes about 20, and Value::set searches them all.
        count(object.location);
        if (object.members().size() > kMaxKeys)
            object.location.fail("this element has too many attributes");
        if (!value.location.origin) value.location = object.location;
        object.set(key, std::move(value));
    }

    /// The oldest encoding has an element for each cell.
    void add_cells(pugi::xml_node element, Value& object) {
        std::string cells = element.text().get();
        for (const pugi::xml_node tile : element.children("tile"))
            cells.append(tile.attribute("gid").as_string("0")) += ',';
        put(object, "data", std::move(cells));
    }

    Value points_of(pugi::xml_node element, const json::Location& location) {
        json::Array points;
        for (const std::string_view pair : split(element.attribute("points").value(), ' ')) {
            if (pair.empty()) continue;
            const std::vector<std::string_view> parts = split(pair, ',');
            const auto x = parse_number(parts.front());
            const auto y = parse_number(parts.back());
            if (parts.size() != 2 || !x || !y)
                location.fail(quote(pair) + " is not a point such as 12,-3.5");
            Value& point = points.emplace_back(json::located(json::Object{}, location));
            put(point, "x", *x);
            put(point, "y", *y);
        }
        return json::located(std::move(points), location);
    }

    void add_child(std::string_view parent, pugi::xml_node element, Value child, Value& object) {
        const std::string name = element.name();
        if (name == "image") {
            for (const auto& [attribute, key] : kImageKeys) {
                if (Value* value = child.find(attribute)) put(object, key, std::move(*value));
            }
        } else if (name == "data" || name == "animation") {
            child.erase("type");
            for (json::Member& member : child.members())
                put(object, member.key, std::move(member.value));
        } else if (name == "polygon" || name == "polyline") {
            put(object, name, points_of(element, child.location));
        } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
            put(object, name, true);
        } else if (name == "tileoffset" || parent == "template" ||
                   (parent == "tile" && name == "objectgroup")) {
            put(object, name, std::move(child));
        } else if (const auto list = kListKeys.find(name); list != kListKeys.end()) {
            const Value* items = object.find(list->second);
            if (items == nullptr || !items->is_array()) put(object, list->second, json::Array{});
            object.find(list->second)->items().push_back(std::move(child));
        }
    }

    std::shared_ptr<const json::Origin> origin_;
    std::vector<std::ptrdiff_t> line_starts_{0};
    std::size_t values_ = 0;
};

}  // namespace

Value parse_xml(std::string_view text, const json::Origin& origin) {
    XmlConverter converter(text, origin);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result)
        converter.locate(result.offset)
            .fail("this is not valid XML: " + lower_case(result.description()));
    return converter.convert(document.document_element(), 0);
}

}  // namespace retrofx::tiled
