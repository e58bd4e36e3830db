#include "cli/root_flag.h"

#include "media/read/sequence.h"

namespace retrofx::cli {
namespace {

namespace fs = std::filesystem;

void trust_input(const fs::path& path) {
    if (!media::names_sequence(path)) return Root::trust(path, Use::Read);
    std::error_code missing;
    Root::trust(is_directory(path, missing) ? path : path.parent_path(), Use::List);
    for (const fs::path& file : media::find_sequence(path).files) Root::trust(file, Use::Read);
}

}  // namespace

std::unique_ptr<Root> RootFlag::enter(const std::vector<std::string>& presets,
                                      const std::vector<std::string>& outputs) const {
    if (!folder_) return nullptr;
    auto root = std::make_unique<Root>(*folder_);
    for (const std::string& preset : presets) {
        if (preset.empty()) continue;
        // A folder may have the name of a built-in preset, and is then not read at all.
        std::error_code missing;
        if (!fs::is_directory(preset, missing)) Root::trust(preset, Use::Read);
    }
    for (const fs::path output : outputs) {
        if (!output.empty())
            Root::trust(media::names_sequence(output) ? output.parent_path() : output, Use::Write);
    }
    return root;
}

std::unique_ptr<Root> RootFlag::enter(const preset::Request& request,
                                      const std::vector<std::string>& outputs) const {
    std::unique_ptr<Root> root = enter(std::vector{request.preset}, outputs);
    if (root && request.input) trust_input(*request.input);
    return root;
}

std::unique_ptr<Root> RootFlag::enter_batch(const std::string& manifest,
                                            const std::vector<std::string>& reports) const {
    auto root = folder_ ? std::make_unique<Root>(*folder_)
                        : std::make_unique<Root>(Root::Default{fs::path(manifest).parent_path()});
    Root::trust(manifest, Use::Read);
    for (const std::string& report : reports) Root::trust(report, Use::Write);
    return root;
}

}  // namespace retrofx::cli
