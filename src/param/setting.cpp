#include "param/setting.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace retrofx::param {
namespace {

bool has_own_picture(const Setting& setting) {
    return setting.kind == Kind::Source || setting.kind == Kind::Effects;
}

bool needs_measuring(const Setting& setting) {
    if (const auto* animated = std::get_if<Animated>(&setting.data)) {
        return animated->measures() != Measures::Nothing;
    }
    const auto* children = std::get_if<Setting::Children>(&setting.data);
    return children != nullptr && std::ranges::any_of(*children, [](const Setting& child) {
               return !has_own_picture(child) && needs_measuring(child);
           });
}

void measure(Setting& setting, Size grid, Size world) {
    setting.measured.clear();
    if (auto* animated = std::get_if<Animated>(&setting.data)) {
        const Size size = setting.unit == Unit::World ? world : grid;
        animated->measure_with({size, setting.unit == Unit::Share ? Vec2{1, 1} : to_vec2(size),
                                setting.unit == Unit::Columns});
    } else if (auto* children = std::get_if<Setting::Children>(&setting.data)) {
        for (Setting& child : *children) {
            if (!has_own_picture(child)) measure(child, grid, world);
        }
    }
}

}  // namespace

const Setting& Setting::measured_in(Size grid, Size world) const {
    if (!needs_measuring(*this)) return *this;
    auto copy = std::make_shared<Setting>(*this);
    measure(*copy, grid, world);
    return *measured.emplace_back(std::move(copy));
}

Vec4 Setting::constant() const {
    expect(animated().depends() == Depends::OnNothing, "a parameter marked as constant");
    return animated().at({});
}

const Setting* Setting::find(std::string_view key) const {
    for (const Setting& member : items()) {
        if (member.name == key) return &member;
    }
    return nullptr;
}

const Setting& Setting::operator[](std::string_view key) const {
    if (const Setting* member = find(key)) return *member;
    throw std::logic_error("internal error: expected a parameter named " + quote(key));
}

Setting& Setting::operator[](std::string_view key) {
    return const_cast<Setting&>(std::as_const(*this)[key]);
}

}  // namespace retrofx::param
