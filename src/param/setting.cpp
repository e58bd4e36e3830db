#include "param/setting.h"

#include "base/error.h"

namespace retrofx::param {

Vec4 Setting::constant() const {
    expect(moving().depends() == Depends::OnNothing, "a parameter marked as constant");
    return moving().at({});
}

const Setting* Setting::find(std::string_view key) const {
    for (const Setting& member : items()) {
        if (member.name == key) return &member;
    }
    return nullptr;
}

const Setting& Setting::operator[](std::string_view key) const {
    const Setting* member = find(key);
    if (member == nullptr) expect(false, "a parameter named " + std::string(key));
    return *member;
}

}  // namespace retrofx::param
