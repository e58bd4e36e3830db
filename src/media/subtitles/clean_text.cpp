#include "media/subtitles/clean_text.h"

#include <algorithm>
#include <optional>
#include <regex>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <iconv.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/utf8.h"

namespace retrofx::media {
namespace {

/// std::regex recurses for each character, so it sees only the start of a line.
constexpr std::size_t kMaxTimingLength = 80;

/// Notepad and subtitle editors on Windows save "Unicode" as UTF-16 with a byte order mark.
std::string from_utf16(std::string bytes, const InputFile& file) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) throw InputError(fmt::format("{}: {}", file.name(), kUtf16Advice));
    text.resize(text.size() - out_left);
    return text;
}

std::vector<std::string> lines_of(const InputFile& file) {
    std::string bytes = file.read_all(limits::kSubtitleBytes);
    if (has_utf16_bom(bytes)) bytes = from_utf16(bytes, file);
    if (is_utf16(bytes)) throw InputError(fmt::format("{}: {}", file.name(), kUtf16Advice));

    std::vector<std::string> lines(1);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        // Files that were joined have a byte order mark at each part.
        if (has_utf8_bom(std::string_view(bytes).substr(i))) {
            i += 2;
        } else if (bytes[i] == '\n' || bytes[i] == '\r') {
            if (bytes.compare(i, 3, "\r\r\n") == 0) ++i;
            if (bytes.compare(i, 2, "\r\n") == 0) ++i;
            lines.emplace_back();
        } else if (bytes[i] != '\0' && bytes[i] != '\x1a') {
            lines.back() += bytes[i];
        }
    }
    for (std::string& line : lines) line = std::string(trim(line));
    return lines;
}

/// Whether a line is meant as a cue's times, however badly it is typed.
bool looks_like_timing(const std::string& line) {
    static const std::regex two_times(R"(^-?\d+:\w+[:.,]\w.*(>|\s\d+:\d+[:.,]\d))");
    const std::string start = line.substr(0, kMaxTimingLength);
    return std::regex_search(start, two_times) ||
           (start.find("-->") != std::string::npos && std::ranges::count(start, ':') >= 2 &&
            start.find_first_of("0123456789") < 2);
}

struct Timing {
    std::int64_t start_ms = 0;
    std::int64_t end_ms = 0;
};

std::optional<Timing> timing_in(const std::string& line) {
    static const std::string time = R"((?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d)(?:[,.](\d{1,3}))?)";
    static const std::regex pattern('^' + time + R"(\s*(?:-+|–|—)\s*>\s*)" + time + R"((\s|$))");
    const std::string start = line.substr(0, kMaxTimingLength);
    std::smatch parts;
    if (!std::regex_search(start, parts, pattern)) return std::nullopt;
    const auto milliseconds = [&](int first) {
        const auto number = [&](int index) { return std::stoll('0' + parts.str(first + index)); };
        return ((number(0) * 60 + number(1)) * 60 + number(2)) * 1000 +
               std::stoll((parts.str(first + 3) + "000").substr(0, 3));
    };
    return Timing{milliseconds(1), milliseconds(5)};
}

bool is_cue_number(std::string_view line) {
    return !line.empty() && line.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether a WebVTT block that starts with this line holds no cue.
bool starts_other_block(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    return word == "WEBVTT" || word == "NOTE" || word == "STYLE" || word == "REGION";
}

class SubtitleCleaner {
public:
    explicit SubtitleCleaner(const InputFile& file) : name_(file.name()), lines_(lines_of(file)) {
        const auto first = std::ranges::find_if_not(lines_, &std::string::empty);
        clean_.is_webvtt = first != lines_.end() && first->starts_with("WEBVTT");
        clean_.text = clean_.is_webvtt ? "WEBVTT\n" : "";
    }

    CleanSubtitles clean() && {
        for (index_ = 0; index_ < lines_.size(); ++index_) read_line(lines_[index_]);
        if (cues_ == 0) throw InputError(name_ + ": this file has no subtitles, in SRT or WebVTT");
        return std::move(clean_);
    }

private:
    enum class Block { None, Cue, Other };

    [[noreturn]] void fail(std::string_view message) const {
        throw InputError(fmt::format("{}:{}: {}", name_, index_ + 1, message));
    }

    void read_line(const std::string& line) {
        if (!is_utf8(line)) fail("this text is not UTF-8; save the file as UTF-8");
        const bool follows_gap = index_ == 0 || lines_[index_ - 1].empty();
        if (line.empty()) return;
        if (clean_.is_webvtt && follows_gap && starts_other_block(line)) {
            block_ = Block::Other;
        } else if (looks_like_timing(line) || timing_in(line)) {
            start_cue(line);
        } else if (is_before_timing() &&
                   (is_cue_number(line) || (clean_.is_webvtt && follows_gap))) {
            return;  // It is the next cue's identifier.
        } else if (block_ == Block::None ||
                   (follows_gap && (clean_.is_webvtt || is_cue_number(line)))) {
            fail("this has no times; a cue starts with a line such as " + example());
        } else if (block_ == Block::Cue) {
            add_text(line);
        }
    }

    bool is_before_timing() const {
        std::size_t next = index_ + 1;
        // Some editors put a blank line after every line.
        if (next < lines_.size() && lines_[next].empty() && !clean_.is_webvtt) ++next;
        if (next >= lines_.size()) return false;
        const bool is_own_text = next > index_ + 1 && index_ > 0 && !lines_[index_ - 1].empty();
        return !is_own_text && (looks_like_timing(lines_[next]) || timing_in(lines_[next]));
    }

    void start_cue(const std::string& line) {
        const std::optional<Timing> timing = timing_in(line);
        if (!timing) fail("these times cannot be read; write them as " + example());
        if (timing->end_ms < timing->start_ms) fail("this subtitle ends before it starts");
        clean_.text += fmt::format("\n{}\n{}\n", ++cues_, to_text(*timing));
        block_ = Block::Cue;
    }

    void add_text(const std::string& line) {
        bool is_in_override = false;  // SRT files borrow tags such as {\an8} from SubStation.
        for (std::size_t i = 0; i < line.size(); ++i) {
            is_in_override = line.compare(i, 2, "{\\") == 0 || (is_in_override && line[i] != '}');
            const bool is_own = line[i] == '\\' && !is_in_override;
            clean_.text += is_own ? kOwnBackslash : std::string_view(&line[i], 1);
        }
        clean_.text += '\n';
    }

    std::string to_text(Timing timing) const {
        const auto time = [&](std::int64_t ms) {
            return fmt::format("{:02}:{:02}:{:02}{}{:03}", ms / 3'600'000, ms / 60'000 % 60,
                               ms / 1000 % 60, clean_.is_webvtt ? '.' : ',', ms % 1000);
        };
        return time(timing.start_ms) + " --> " + time(timing.end_ms);
    }

    std::string example() const { return to_text({1000, 3500}); }

    std::string name_;
    std::vector<std::string> lines_;
    CleanSubtitles clean_;
    std::size_t index_ = 0;
    Block block_ = Block::None;
    int cues_ = 0;
};

}  // namespace

CleanSubtitles clean_subtitles(const InputFile& file) {
    return SubtitleCleaner(file).clean();
}

}  // namespace retrofx::media
