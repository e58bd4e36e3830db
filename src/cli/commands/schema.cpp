#include "cli/command.h"
#include "cli/terminal.h"
#include "json/write.h"
#include "preset/tables.h"

namespace retrofx::cli {

Command schema_command() {
    return {
        .name = "schema",
        .summary = "Print the presets' JSON Schema, for completion in editors",
        .examples = {"retrofx schema > retrofx.schema.json"},
        .run =
            [] {
                print(json::to_document(preset::preset_schema()));
                return Status::Done;
            },
    };
}

}  // namespace retrofx::cli
