#include "param/setting.h"

#include "base/error.h"

namespace retrofx::param {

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

}  // namespace retrofx::param
