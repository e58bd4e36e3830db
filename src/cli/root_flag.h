#pragma once

#include <memory>

#include "cli/command.h"
#include "io/root.h"
#include "preset/preset.h"

namespace retrofx::cli {

/// The --root flag. Files named on the command line are allowed even if they are outside the root.
class RootFlag {
public:
    Argument argument(const std::string& help = "Confines presets to files inside DIR") {
        return {"--root", &folder_, "DIR", help};
    }

    /// Returns null if the flag was not given. An output may be an image sequence.
    std::unique_ptr<Root> enter(const std::vector<std::string>& presets,
                                const std::vector<std::string>& outputs = {}) const;

    std::unique_ptr<Root> enter(const preset::Request& request,
                                const std::vector<std::string>& outputs = {}) const;

    /// Never null: without the flag, a batch is confined to the working folder and the manifest's
    /// folder.
    std::unique_ptr<Root> enter_batch(const std::string& manifest,
                                      const std::vector<std::string>& reports) const;

private:
    std::optional<std::string> folder_;
};

}  // namespace retrofx::cli
