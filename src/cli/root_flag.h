#pragma once

#include <memory>

#include "cli/command.h"
#include "io/root.h"
#include "preset/preset.h"

namespace retrofx::cli {

/// --root. What the command itself names may lie outside it.
class RootFlag {
public:
    Argument argument(const std::string& help = "Presets may use only files inside it") {
        return {"--root", &folder_, "DIR", help};
    }

    /// Null if the flag was not given. Either list may hold sequences.
    std::unique_ptr<Root> enter(const std::vector<std::string>& inputs,
                                const std::vector<std::string>& outputs = {}) const;

    std::unique_ptr<Root> enter(const preset::Request& request,
                                const std::vector<std::string>& outputs = {}) const {
        return enter(std::vector{request.preset, request.input.value_or("")}, outputs);
    }

    /// Never null: without the flag, a batch keeps to the working folder and the manifest's.
    std::unique_ptr<Root> enter_batch(const std::string& manifest,
                                      const std::vector<std::string>& reports) const;

private:
    std::optional<std::string> folder_;
};

}  // namespace retrofx::cli
