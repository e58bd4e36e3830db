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

std::unique_ptr<Root> RootFlag::enter(const std::vector<std::string>& inputs,
                                      const std::vector<std::string>& outputs) const {
    if (!folder_) return nullptr;
    auto root = std::make_unique<Root>(*folder_);
    for (const std::string& input : inputs) {
        if (!input.empty()) trust_input(input);
    }
    for (const fs::path output : outputs) {
        if (!output.empty())
            Root::trust(media::names_sequence(output) ? output.parent_path() : output, Use::Write);
    }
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
