#include "cli/root_flag.h"

#include "media/sequence.h"

namespace retrofx::cli {
namespace {

void trust(const std::filesystem::path& path, Use use) {
    if (path.empty()) return;
    std::error_code missing;
    const bool is_pattern = media::names_sequence(path) && !is_directory(path, missing);
    Root::trust(is_pattern ? path.parent_path() : path, use);
}

}  // namespace

std::unique_ptr<Root> RootFlag::enter(const std::vector<std::string>& inputs,
                                      const std::vector<std::string>& outputs) const {
    if (!folder_) return nullptr;
    auto root = std::make_unique<Root>(*folder_);
    for (const std::string& input : inputs) trust(input, Use::Read);
    for (const std::string& output : outputs) trust(output, Use::Write);
    return root;
}

}  // namespace retrofx::cli
