#include "hosts/slang/keys.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "hosts/slang/line.h"
#include "hosts/slang/paths.h"

namespace retrofx::hosts::slang {
namespace {

constexpr int kMaxFiles = 256;

class Reader {
public:
    explicit Reader(std::vector<std::string>& warnings) : warnings_(warnings) {}

    void read_preset(const SourceFile& file, int depth) {
        Keys own;
        read_lines(file, depth, own);
        for (const auto& [key, entry] : own) keys.latest.insert_or_assign(key, entry);

        const auto count = own.find("shaders");
        if (count == own.end()) return;
        if (keys.passes.empty()) {
            keys.passes = std::move(own);
        } else {
            warnings_.push_back(count->second.location.prefix(
                "these passes are left out, since an earlier #reference gives the passes"));
        }
    }

    PresetKeys keys;

private:
    /// Presets also contain prose and C comments, so lines that do not parse are ignored.
    void read_lines(const SourceFile& file, int depth, Keys& own) {
        int number = 0;
        for (const std::string_view text : split(file.text, '\n')) {
            const json::Location location = file.line(++number);
            Line line(text);
            const std::string_view key = line.word("=");
            if (key == "#reference") {
                const std::optional<std::string_view> path = line.quoted();
                read_preset(open(path ? *path : line.word(), location, depth), depth + 1);
            } else if (key == "#include") {
                if (const auto path = line.quoted()) {
                    read_lines(open(*path, location, depth), depth + 1, own);
                }
            } else if (!key.starts_with('#') && line.skip("=")) {
                const std::optional<std::string_view> in_quotes = line.quoted();
                const std::string value(in_quotes ? trim(*in_quotes) : line.word("#"));
                // RetroArch keeps the first of duplicate keys.
                if (!value.empty()) own.try_emplace(std::string(key), Entry{value, location});
            }
        }
    }

    SourceFile open(std::string_view path, const json::Location& named_at, int depth) {
        if (path.empty()) named_at.fail("the name of a file is missing here");
        if (depth >= limits::kIncludeDepth) {
            named_at.fail(fmt::format("references go more than {} deep; do they form a cycle?",
                                      limits::kIncludeDepth));
        }
        SourceFile file = Files::read(find_file(path, named_at), named_at);
        bytes_read_ += file.text.size();
        if (++files_read_ > kMaxFiles || bytes_read_ > limits::kShaderBytes) {
            named_at.fail(fmt::format("the preset refers to more than {} files or {} MiB",
                                      kMaxFiles, limits::kShaderBytes >> 20U));
        }
        return file;
    }

    std::vector<std::string>& warnings_;
    int files_read_ = 0;
    std::size_t bytes_read_ = 0;
};

}  // namespace

PresetKeys read_keys(const SourceFile& file, std::vector<std::string>& warnings) {
    Reader reader(warnings);
    reader.read_preset(file, 0);
    if (reader.keys.passes.empty()) {
        file.line(0).fail(R"(neither this preset nor any that it refers to has a "shaders" line)");
    }
    return std::move(reader.keys);
}

}  // namespace retrofx::hosts::slang
