#include "hosts/files.h"

#include "base/input_file.h"
#include "base/input_log.h"
#include "base/limits.h"
#include "base/root.h"

namespace retrofx::hosts {

SourceFile Files::read(const std::filesystem::path& path) {
    std::string text = InputFile(path).read_all(limits::kShaderBytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw InputError(quote(path.string()) + " is UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    }
    std::erase(text, '\r');

    paths_.insert(path);
    const json::Origin origin{path.lexically_normal().string(), path.parent_path()};
    return {path, std::move(text), {std::make_shared<const json::Origin>(origin), 1}};
}

bool Files::has(const std::filesystem::path& path) {
    if (!Root::allows(path, Use::Read)) return false;
    InputLog::note_file(path);
    std::error_code missing;
    return is_regular_file(path, missing);
}

}  // namespace retrofx::hosts
