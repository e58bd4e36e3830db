#include "effects/sources/footage/input.h"

#include <algorithm>

namespace retrofx::effects {

SourceSpec video_source();

param::Spec input_spec() {
    return param::custom(
        "input", "a path, or an object with a `path`", R"({"type": ["string", "object"]})",
        "The footage that every source of the type `input` shows. `-i` replaces it. An "
        "object's other keys, such as `crop`, are defaults for those sources.");
}

/// It has no `open`, because the preset loader replaces it with a source of the file's own type.
SourceSpec input_source() {
    param::Table params = video_source().entry.params;
    std::erase_if(params, [](const param::Spec& spec) { return spec.name == "path"; });
    return {{.name = std::string(kInputType),
             .summary = "The file that `-i` or the preset's `input` names.",
             .details =
                 "If a preset has such a source, `-i` no longer replaces its `source`. Each one "
                 "plays its own part of the file. [Editing](editing.md#your-own-layout) has an "
                 "example.",
             .example = R"({"type": "input", "trim": [1, 3]})",
             .params = params}};
}

}  // namespace retrofx::effects
