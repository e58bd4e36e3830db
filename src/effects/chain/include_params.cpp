#include "effects/chain/include_params.h"

namespace retrofx::effects {

param::Spec vars_spec(std::string help) {
    return param::custom("vars", "an object of names and values",
                         R"({"type": "object",
                             "propertyNames": {"pattern": "^[A-Za-z_][A-Za-z0-9_]*$"}})",
                         std::move(help));
}

param::Table include_params() {
    return {param::text("name", nullptr, "A built-in preset."),
            param::path("path", "A preset's file, in place of `name`."),
            vars_spec("Values for its vars.")};
}

}  // namespace retrofx::effects
