#include "json/cost.h"

#include "base/budget.h"

namespace retrofx::json {

void spend_on(const Value& value, std::size_t copies) {
    Budget::spend(Cost::Values, copies);
    if (value.is_text()) {
        Budget::spend(Cost::TextBytes, copies * value.text().size());
    } else if (value.is_array()) {
        for (const Value& item : value.items()) spend_on(item, copies);
    } else if (value.is_object()) {
        for (const Member& member : value.members()) {
            Budget::spend(Cost::TextBytes, copies * member.key.size());
            spend_on(member.value, copies);
        }
    }
}

}  // namespace retrofx::json
