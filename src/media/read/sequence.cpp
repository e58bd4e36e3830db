#include "media/read/sequence.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "io/extension.h"
#include "io/input_log.h"
#include "io/root.h"
#include "io/wildcards.h"

namespace retrofx::media {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

constexpr std::string_view kDigits = "0123456789";
constexpr auto kNotFound = std::string_view::npos;

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/// A file name, split around one number or around a placeholder such as "%04d".
struct Numbered {
    std::string_view before;
    std::string_view number;
    std::string_view after;
};

/// Splits at the last placeholder, since "my%20dog%04d.png" also contains "%20d".
std::optional<Numbered> around_placeholder(std::string_view pattern) {
    std::optional<Numbered> last;
    for (auto start = pattern.find('%'); start != kNotFound; start = pattern.find('%', start + 1)) {
        const auto end = pattern.find_first_not_of(kDigits, start + 1);
        if (end == kNotFound || pattern[end] != 'd') continue;
        const bool is_padded = pattern[start + 1] == '0';
        if (last && last->number.starts_with('0') && !is_padded) continue;  // "%04d 50%done.png"
        last = {pattern.substr(0, start), pattern.substr(start + 1, end - start - 1),
                pattern.substr(end + 1)};
    }
    return last;
}

/// Splits around the run of digits, possibly empty, that reaches the character at `at`.
Numbered around_number_at(std::string_view name, std::size_t at) {
    const auto start = name.substr(0, at).find_last_not_of(kDigits) + 1;  // kNotFound + 1 is 0.
    const auto end = std::min(name.find_first_not_of(kDigits, start), name.size());
    return {name.substr(0, start), name.substr(start, end - start), name.substr(end)};
}

std::int64_t to_integer(std::string_view digits) {
    std::int64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

bool matches(const Numbered& pattern, std::string_view name) {
    const std::size_t fixed = pattern.before.size() + pattern.after.size();
    if (name.size() <= fixed || !name.starts_with(pattern.before) ||
        !name.ends_with(pattern.after)) {
        return false;
    }
    const std::string_view digits = name.substr(pattern.before.size(), name.size() - fixed);
    return digits.find_first_not_of(kDigits) == kNotFound &&
           std::ssize(digits) >= to_integer(pattern.number);
}

/// The name in lower case, with each run of digits replaced by `rewrite` of it.
template <typename Rewrite>
std::string with_numbers_rewritten(std::string_view name, Rewrite rewrite) {
    std::string result;
    while (!name.empty()) {
        const bool is_number = is_digit(name.front());
        const std::string_view run = name.substr(
            0, is_number ? name.find_first_not_of(kDigits) : name.find_first_of(kDigits));
        result += is_number ? rewrite(run) : lower_case(run);
        name.remove_prefix(run.size());
    }
    return result;
}

void sort_naturally(Names& names) {
    std::vector<std::pair<std::string, std::string>> keyed;
    keyed.reserve(names.size());
    for (const std::string& name : names) keyed.emplace_back(natural_sort_key(name), name);
    std::sort(keyed.begin(), keyed.end());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::move(keyed[i].second);
}

/// If most names differ only in their numbers, removes the other names and returns them.
Names remove_outliers(Names& names) {
    const auto shape = [](const std::string& name) {
        return with_numbers_rewritten(name, [](std::string_view) { return std::string("/"); });
    };
    std::map<std::string, std::size_t> counts;
    for (const std::string& name : names) ++counts[shape(name)];
    const auto majority = std::find_if(counts.begin(), counts.end(), [&](const auto& count) {
        return 2 * count.second > names.size();
    });
    if (majority == counts.end()) return {};
    const auto first_outlier = std::stable_partition(
        names.begin(), names.end(),
        [&](const std::string& name) { return shape(name) == majority->first; });
    Names outliers(first_outlier, names.end());
    names.erase(first_outlier, names.end());
    return outliers;
}

std::string and_more(std::size_t count) {
    return count > 1 ? fmt::format(" (and {} more)", count - 1) : "";
}

std::optional<std::string> describe_gaps(const Names& names) {
    Names gaps;
    for (std::size_t i = 1; i < names.size(); ++i) {
        // The counter is where two names first differ: "shot7_1080p.png" has another number too.
        const std::size_t at =
            std::ranges::mismatch(names[i - 1], names[i]).in1 - names[i - 1].begin();
        const Numbered one = around_number_at(names[i - 1], at);
        const Numbered next = around_number_at(names[i], at);
        if (one.number.empty() || lower_case(one.after) != lower_case(next.after)) continue;
        if (to_integer(next.number) - to_integer(one.number) <= 1) continue;
        gaps.push_back(fmt::format("between {} and {}", quote(names[i - 1]), quote(names[i])));
    }
    if (gaps.empty()) return std::nullopt;
    return "has a gap " + gaps.front() + and_more(gaps.size());
}

/// Lists a folder, omitting hidden files such as the "._shot1.png" that macOS leaves.
Names list_files(const fs::path& folder) {
    Root::check(folder, Use::List);
    std::error_code error;
    Names names;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        std::string name = entry->path().filename().string();
        std::error_code broken_link;
        if (!name.starts_with('.') && entry->is_regular_file(broken_link)) {
            names.push_back(std::move(name));
        }
    }
    if (error) {
        throw InputError(
            fmt::format("cannot read {}: {}", quote(folder.string()), error.message()));
    }
    return names;
}

Names list_images(const SequencePattern& pattern) {
    Names names = list_files(pattern.folder());
    std::erase_if(names, [&](const std::string& name) { return !pattern.matches(name); });
    return names;
}

/// An order-independent hash of the images' names. The folder's modification time is unsuitable,
/// since every output written there changes it.
FileStamp fingerprint_of_images(const SequencePattern& pattern) try {
    FileStamp sum = 1;
    for (const std::string& name : list_images(pattern)) sum += hash_text(0, name);
    return sum;
} catch (const InputError&) {
    return 0;
}

}  // namespace

std::string natural_sort_key(std::string_view name) {
    // A number sorts as its count of digits, then those digits.
    return with_numbers_rewritten(name, [](std::string_view digits) {
        digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
        return fmt::format("{:03}{}", digits.size(), digits);
    });
}

bool has_image_extension(const std::string& name) {
    constexpr std::array<std::string_view, 12> kExtensions{".png",  ".jpg", ".jpeg", ".gif",
                                                           ".webp", ".bmp", ".tga",  ".tif",
                                                           ".tiff", ".qoi", ".avif", ".jxl"};
    const std::string extension = extension_of(name);
    return std::find(kExtensions.begin(), kExtensions.end(), extension) != kExtensions.end();
}

bool names_sequence(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(path, ignored)) return fs::is_directory(path, ignored);
    const std::string name = path.filename().string();
    return around_placeholder(name) || name.find_first_of("*?") != kNotFound;
}

SequencePattern::SequencePattern(const fs::path& path) {
    std::error_code ignored;
    is_whole_folder_ = fs::is_directory(path, ignored) || !names_sequence(path);
    folder_ = is_whole_folder_ ? path : path.parent_path();
    pattern_ = is_whole_folder_ ? "*" : path.filename().string();
}

bool SequencePattern::matches(const std::string& name) const {
    if (name.starts_with('.')) return false;
    const std::string wanted = with_lowercase_extension(pattern_);
    if (const auto numbered = around_placeholder(wanted)) {
        return media::matches(*numbered, with_lowercase_extension(name));
    }
    return fits_wildcards(name, pattern_) && has_image_extension(name);
}

bool SequencePattern::would_play(const std::string& name) const {
    if (!matches(name)) return false;
    if (!is_whole_folder_) return true;
    Names names = list_images(*this);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    return std::ranges::count(remove_outliers(names), name) == 0;
}

Sequence find_sequence(const fs::path& path) {
    const SequencePattern pattern(path);
    const bool is_folder = pattern.is_whole_folder();

    InputLog::note(path, [=] { return fingerprint_of_images(pattern); });
    Names names = list_images(pattern);
    const std::string quoted = quote(path.string());
    if (names.empty()) {
        throw InputError((is_folder ? "there are no images in " : "no images match ") + quoted);
    }
    sort_naturally(names);

    Sequence sequence;
    if (const Names outliers = is_folder ? remove_outliers(names) : Names{}; !outliers.empty()) {
        sequence.warnings.push_back(
            fmt::format("the sequence {} leaves out {}{}, named differently from its frames",
                        quoted, quote(outliers.front()), and_more(outliers.size())));
    }
    if (const auto gaps = describe_gaps(names)) {
        sequence.warnings.push_back(fmt::format("the sequence {} {}", quoted, *gaps));
    }
    // Trimmed frames are logged too, since they determine the other frames' positions.
    for (const std::string& name : names) {
        InputLog::note_file(sequence.files.emplace_back(pattern.folder() / name));
    }
    return sequence;
}

}  // namespace retrofx::media
