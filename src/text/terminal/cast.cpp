#include "text/terminal/cast.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/color.h"
#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/parse.h"

namespace retrofx::text {
namespace {

constexpr Size kDefaultScreen{80, 24};

/// A file with a JSON value on each line. Blank lines and those that start with # are skipped.
/// A first value that runs past its line is taken to be the whole file.
class JsonLines {
public:
    explicit JsonLines(const std::filesystem::path& path) : file_(path), origin_{path.string()} {}

    std::optional<json::Value> next() {
        while (start_ < buffer_.size() || offset_ < file_.size()) {
            std::string_view line = next_line();
            // UTF-16 is left for json::parse() to report.
            if (++line_ == 1) line = text_contents(line).value_or(line);
            const std::string_view content = trim(line);
            if (content.empty() || content.starts_with('#')) continue;
            if (std::exchange(is_first_, false) && !content.ends_with('}')) {
                const std::string whole = file_.read_all(limits::kJsonBytes);
                offset_ = file_.size();
                start_ = buffer_.size();
                return json::parse(whole, origin_);
            }
            if (start_ > buffer_.size() && content.starts_with('[') && !content.ends_with(']')) {
                fail("the recording is cut off in this last line; delete it to play the rest");
            }
            return json::parse(line, origin_, line_);
        }
        return std::nullopt;
    }

    [[noreturn]] void fail(std::string_view message) const {
        json::Location{std::make_shared<json::Origin>(origin_), std::max(line_, 1), 1}.fail(
            message);
    }

private:
    std::string_view next_line() {
        std::size_t end = buffer_.find('\n', start_);
        while (end == std::string::npos) {
            buffer_.erase(0, std::exchange(start_, 0));
            const std::size_t searched = buffer_.size();
            if (searched > limits::kJsonBytes) {
                ++line_;
                fail(fmt::format("this line is longer than the limit of {} MiB",
                                 limits::kJsonBytes >> 20U));
            }
            std::array<std::uint8_t, 16384> block{};
            const std::size_t count = file_.read_at(offset_, block);
            offset_ = count == 0 ? file_.size() : offset_ + static_cast<std::int64_t>(count);
            buffer_.append(reinterpret_cast<const char*>(block.data()), count);
            end = count == 0 ? buffer_.size() : buffer_.find('\n', searched);
        }
        const std::size_t start = std::exchange(start_, end + 1);
        return std::string_view(buffer_).substr(start, end - start);
    }

    InputFile file_;
    json::Origin origin_;
    std::int64_t offset_ = 0;
    std::string buffer_;
    std::size_t start_ = 0;
    int line_ = 0;
    bool is_first_ = true;
};

double number_in(const json::Value& object, const std::string& key) {
    const json::Value* value = object.find(key);
    if (value == nullptr) object.location.fail("a cast's header needs " + quote(key));
    if (!value->is_number()) value->fail_expecting(quote(key), "a number");
    return value->number();
}

Size screen_size(double columns, double rows, const json::Location& location) {
    const auto is_within = [](double count, int min, int max) {
        return count >= min && count <= max && count == std::floor(count);
    };
    if (!is_within(columns, kSmallestScreen.width, kLargestScreen.width) ||
        !is_within(rows, kSmallestScreen.height, kLargestScreen.height)) {
        location.fail(fmt::format("a terminal cannot be {}x{}; the limits are {} and {}", columns,
                                  rows, to_string(kSmallestScreen), to_string(kLargestScreen)));
    }
    return {static_cast<int>(columns), static_cast<int>(rows)};
}

Size new_size(const json::Value& data) {
    const std::vector<std::string_view> sides =
        split(data.is_text() ? std::string_view(data.text()) : "", 'x');
    if (sides.size() != 2 || !parse_number(sides[0]) || !parse_number(sides[1])) {
        data.fail_expecting("a new size", R"(columns and rows, such as "80x24")");
    }
    return screen_size(*parse_number(sides[0]), *parse_number(sides[1]), data.location);
}

/// A theme is only a default, so invalid fields are ignored, as in asciinema.
RecordedTheme read_theme(const json::Value* theme) {
    const auto text_at = [&](std::string_view key) {
        const json::Value* value = theme != nullptr ? theme->find(key) : nullptr;
        return value != nullptr && value->is_text() ? value->text() : "";
    };
    RecordedTheme result{parse_color(text_at("fg")), parse_color(text_at("bg")), {}};
    const std::string palette = text_at("palette");
    const std::vector<std::string_view> names = split(palette, ':');
    for (std::size_t i = 0; i < 16 && names.size() >= 8; ++i) {
        const std::optional<Vec4> color = parse_color(names[i < names.size() ? i : i - 8]);
        if (!color) return {result.foreground, result.background, {}};
        result.palette.push_back(*color);
    }
    return result;
}

class CastReader {
public:
    CastReader(const std::filesystem::path& path, std::optional<double> idle_time_limit)
        : lines_(path) {
        std::optional<json::Value> header = lines_.next();
        if (!header) lines_.fail("this cast is empty");
        if (!header->is_object()) header->fail_expecting("a cast's first line", "its header");
        const double version = number_in(*header, "version");
        if (version != 1 && version != 2 && version != 3) {
            header->find("version")->fail_expecting("a cast's version", "1, 2 or 3");
        }
        has_intervals_ = version != 2;

        const json::Value* term = version == 3 ? header->find("term") : &*header;
        if (term == nullptr) header->location.fail(R"(a cast's header needs "term")");
        const double columns = number_in(*term, version == 3 ? "cols" : "width");
        const double rows = number_in(*term, version == 3 ? "rows" : "height");
        // A recorder with no terminal, as in CI, writes 0.
        size_ = screen_size(columns == 0 ? kDefaultScreen.width : columns,
                            rows == 0 ? kDefaultScreen.height : rows, term->location);
        theme_ = read_theme(term->find("theme"));

        const json::Value* limit = header->find("idle_time_limit");
        if (limit != nullptr && !limit->is_null()) {
            longest_pause_ = number_in(*header, "idle_time_limit");
            if (longest_pause_ <= 0) limit->fail_expecting("idle_time_limit", "above 0");
        }
        longest_pause_ = idle_time_limit.value_or(longest_pause_);
        if (version == 1) take_frames(*header);
    }

    Size size() const { return size_; }
    const RecordedTheme& theme() const { return theme_; }
    double seconds() const { return played_; }

    std::optional<Event> next() {
        if (next_frame_ < frames_.size()) return output_of(frames_[next_frame_++]);
        while (const std::optional<json::Value> line = lines_.next()) {
            if (!line->is_array() || line->items().size() != 3) {
                line->fail_expecting("an event", "[time, code, data]");
            }
            const json::Value& code = line->items()[1];
            const json::Value& data = line->items()[2];
            advance(line->items()[0]);
            if (!code.is_text()) code.fail_expecting("an event's code", R"(text such as "o")");
            // Input, marker and exit events only advance the time.
            if (code.text() == "o") return output_in(data);
            if (code.text() == "r") return Event{played_, Event::Kind::Resize, {}, new_size(data)};
        }
        return std::nullopt;
    }

private:
    /// Version 1 is one JSON document, which holds its output.
    void take_frames(json::Value& document) {
        json::Value* frames = document.find("stdout");
        if (frames == nullptr) document.location.fail(R"(a cast of version 1 needs "stdout")");
        if (!frames->is_array()) frames->fail_expecting("stdout", "a list of [delay, text]");
        frames_ = std::move(frames->items());
    }

    Event output_of(const json::Value& frame) {
        if (!frame.is_array() || frame.items().size() != 2) {
            frame.fail_expecting("a frame", "[delay, text]");
        }
        advance(frame.items()[0]);
        return output_in(frame.items()[1]);
    }

    Event output_in(const json::Value& data) const {
        if (!data.is_text()) data.fail_expecting("an event's data", "text");
        // A shell echoes each key by itself.
        const std::string& bytes = data.text();
        const bool is_echo =
            !bytes.empty() && decode_first(bytes).length == bytes.size() && bytes != "\a";
        return {played_, Event::Kind::Output, bytes, {}, is_echo};
    }

    void advance(const json::Value& time) {
        if (!time.is_number() || time.number() < 0) {
            time.fail_expecting("an event's time", "a number from 0");
        }
        // Recorders log input and output separately, so times can step back a little.
        const double pause = std::max(0.0, time.number() - (has_intervals_ ? 0 : recorded_));
        recorded_ += pause;
        played_ += std::min(pause, longest_pause_);
        if (played_ > limits::kSeconds) {
            time.location.fail(
                fmt::format("this is later than the limit of {} s", limits::kSeconds));
        }
    }

    JsonLines lines_;
    json::Array frames_;
    std::size_t next_frame_ = 0;
    Size size_;
    RecordedTheme theme_;
    bool has_intervals_ = false;
    double longest_pause_ = INFINITY;
    double recorded_ = 0;
    double played_ = 0;
};

}  // namespace

Recording open_cast(const std::filesystem::path& path, std::optional<double> idle_time_limit) {
    CastReader reader(path, idle_time_limit);
    Recording recording{.size = reader.size(), .largest = reader.size(), .theme = reader.theme()};
    while (const std::optional<Event> event = reader.next()) {
        recording.last_change = event->seconds;
        recording.largest = {std::max(recording.largest.width, event->size.width),
                             std::max(recording.largest.height, event->size.height)};
    }
    recording.seconds = reader.seconds();
    recording.open = [=]() -> EventStream {
        return
            [cast = std::make_shared<CastReader>(path, idle_time_limit)] { return cast->next(); };
    };
    return recording;
}

}  // namespace retrofx::text
