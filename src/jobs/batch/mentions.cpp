#include "jobs/batch/mentions.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <map>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/bytes.h"
#include "io/input_file.h"
#include "io/root.h"
#include "io/utf8.h"
#include "json/parse.h"
#include "media/read/sequence.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxExpansions = 256;
constexpr std::string_view kGodotPrefix = "res://";

std::vector<std::string_view> split_at_any(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        pieces.push_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string with_straight_quotes(std::string text) {
    for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201c", "\u201d"}) {
        for (auto at = text.find(quote); at != std::string::npos; at = text.find(quote, at + 1)) {
            text.replace(at, quote.size(), std::string(quote.size() - 1, ' ') + '"');
        }
    }
    return text;
}

std::string unescaped(const std::string& word) try {
    return json::parse('"' + word + '"', {}).text();
} catch (const InputError&) {
    return word;
}

/// A text file's content. Empty for an image, a video or a file that cannot be read.
std::string text_of(const fs::path& path) try {
    const InputFile file(path);
    const std::string start = read_part(file, 0, 256);
    if (!is_utf16(start) && std::ranges::count(start, '\0') > 0) return "";
    std::string text = file.read_all(limits::kJsonBytes);
    std::erase(text, '\0');
    return text;
} catch (const InputError&) {
    return "";
}

/// Collects the files that some text names, following those that are text files themselves.
class Scanner {
public:
    void add_text(const std::string& text, const fs::path& folder) {
        add_words(text, folder);
        if (const std::string straight = with_straight_quotes(text); straight != text) {
            add_words(straight, folder);
        }
    }

    void add_path(const fs::path& path, bool may_be_sequence) try {
        std::error_code missing;
        if (is_regular_file(path, missing)) {
            if (!Root::allows(path, Use::Read) || !files_.insert(resolved(path)).second) return;
            unread_.push_back(path);
        } else if (may_be_sequence && media::names_sequence(path)) {
            for (const fs::path& frame : media::find_sequence(path).files) files_.insert(frame);
        }
    } catch (const InputError&) {
        return;  // The job could not read this path either.
    }

    std::set<fs::path> finish() && {
        for (; !unread_.empty(); unread_.pop_front()) {
            add_text(text_of(unread_.front()), unread_.front().parent_path());
        }
        return std::move(files_);
    }

private:
    /// Text between any two quotes is treated alike, whether it is inside a string or not, so a
    /// missing quote hides no path.
    void add_words(std::string_view text, const fs::path& folder) {
        const std::vector<std::string_view> pieces = split_at_any(text, "\"\n");
        std::vector<std::pair<std::string_view, std::string_view>> keys_and_values;
        std::string_view key;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (i + 1 < pieces.size() && pieces[i + 1].starts_with(':')) {
                key = pieces[i];
                continue;
            }
            for (const std::string_view bare : split_at_any(pieces[i], ":=,;<>{}[]")) {
                if (bare.empty() || bare == pieces[i]) continue;
                add_word(std::string(bare), folder, false);
                if (pieces[i].starts_with(':')) vars_[std::string(key)].emplace(bare);
            }
            if (pieces[i].empty() || pieces[i].starts_with(':')) continue;
            vars_[std::string(key)].emplace(pieces[i]);
            keys_and_values.emplace_back(std::exchange(key, {}), pieces[i]);
        }
        for (const auto& [name, value] : keys_and_values) {
            // An effect's name is not taken as a sequence, because output folders are often named
            // after effects.
            const bool names_effect = name == "type" || name == "name" || name == "id";
            for (const std::string& word : expansions_of(std::string(value))) {
                add_word(word, folder, !names_effect);
            }
        }
    }

    /// Expands each "${var}" to every value seen for a key of that name.
    std::vector<std::string> expansions_of(const std::string& word) {
        std::vector<std::string> all{word};
        for (std::size_t i = 0; i < all.size() && all.size() < kMaxExpansions; ++i) {
            const std::size_t start = all[i].find("${");
            const std::size_t end = all[i].find('}', start);
            if (end == std::string::npos || all[i].size() > FILENAME_MAX) continue;
            for (const std::string& value : vars_[all[i].substr(start + 2, end - start - 2)]) {
                all.push_back(std::string(all[i]).replace(start, end + 1 - start, value));
            }
        }
        return all;
    }

    void add_word(std::string word, const fs::path& folder, bool may_be_sequence) {
        stop_if_interrupted();
        if (word.find('\\') != std::string::npos) {
            // A backslash is either a JSON escape or a Windows path separator, so both are tried.
            add_path(folder / unescaped(word), may_be_sequence);
            std::ranges::replace(word, '\\', '/');
        }
        if (!word.starts_with(kGodotPrefix)) return add_path(folder / word, may_be_sequence);
        for (fs::path above = resolved(folder); above.has_relative_path();
             above = above.parent_path()) {
            add_path(above / word.substr(kGodotPrefix.size()), false);
        }
    }

    std::map<std::string, std::set<std::string>> vars_;
    std::deque<fs::path> unread_;
    std::set<fs::path> files_;
};

}  // namespace

std::set<fs::path> files_mentioned_by(const ManifestJob& job,
                                      const std::vector<std::string>& reads) {
    const preset::Request& request = job.request.scene.preset;
    Scanner scanner;
    for (const std::string& assignment : request.sets) {
        const std::size_t equals = assignment.find('=');
        const std::size_t key = assignment.rfind('.', equals) + 1;  // npos + 1 is 0.
        scanner.add_text('"' + assignment.substr(key, equals - key) + R"(": ")" +
                             assignment.substr(equals + 1) + '"',
                         request.folder);
    }
    scanner.add_path(request.folder / request.preset, false);
    if (const auto input = request.input_path()) scanner.add_path(*input, true);
    for (const std::string& path : reads) scanner.add_path(path, true);
    return std::move(scanner).finish();
}

}  // namespace retrofx::jobs::batch
