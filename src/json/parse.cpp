#include "json/parse.h"

#include <optional>
#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/budget.h"
#include "base/error.h"
#include "base/limits.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/cost.h"
#include "json/scanner.h"

namespace retrofx::json {
namespace {

/// Strips the error code, position and quoted input from nlohmann::json's message.
std::string plain_reason(const std::string& message) {
    std::size_t start = message.find(" - ");
    start = start != std::string::npos ? start + 3 : message.find("] ") + 2;
    std::string reason = message.substr(start, message.find("; last read") - start);
    if (reason == "invalid literal") return "text and keys need double quotes around them";
    if (reason.ends_with("ill-formed UTF-8 byte"))
        return "this text is not UTF-8; save it as UTF-8";
    const bool may_lack_comma =
        reason.ends_with("expected '}'") || reason.ends_with("expected ']'");
    if (may_lack_comma && !reason.starts_with("unexpected end")) reason += " or a comma before it";
    return reason;
}

/// Builds Values with source locations from SAX events, which arrive in the scanner's token order.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(std::string_view text, const Location& start, const std::vector<Position>& starts)
        : text_(text), start_(start), starts_(starts) {}

    Value root;

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(number_integer_t number) override { return add(number); }
    bool number_unsigned(number_unsigned_t number) override { return add(number); }
    bool number_float(number_float_t number, const string_t&) override { return add(number); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Object{}); }
    bool start_array(std::size_t) override { return open(Array{}); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override {
        const Location location = next_location();
        const auto [earlier, is_new] = open_.back().key_lines.emplace(key, location.line);
        if (!is_new) {
            location.fail(fmt::format("the key {} is given twice; the first is on line {}",
                                      quote(key), earlier->second));
        }
        open_.back().value.members().push_back({std::move(key), {}, location});
        return true;
    }

    bool parse_error(std::size_t end, const std::string&,
                     const nlohmann::json::exception& error) override {
        // The library reports the end of the token, but its start is more useful.
        Location location = locate(text_, end > 0 ? end - 1 : 0, start_);
        if (used_ < starts_.size() && starts_[used_].line == location.line) {
            location.column = std::min(location.column, starts_[used_].column);
        }
        location.fail(plain_reason(error.what()));
    }

private:
    struct Open {
        Value value;
        std::unordered_map<std::string, int> key_lines;
    };

    Location next_location() {
        const Position position = starts_.at(std::min(used_++, starts_.size() - 1));
        return {start_.origin, position.line, position.column};
    }

    bool add(Value value) { return attach(located(std::move(value), next_location())); }

    bool open(Value container) {
        open_.push_back({located(std::move(container), next_location()), {}});
        return true;
    }

    bool close() {
        Value value = std::move(open_.back().value);
        open_.pop_back();
        return attach(std::move(value));
    }

    bool attach(Value value) {
        if (open_.empty()) {
            root = std::move(value);
        } else if (Value& parent = open_.back().value; parent.is_array()) {
            parent.items().push_back(std::move(value));
        } else {
            parent.members().back().value = std::move(value);
        }
        return true;
    }

    std::string_view text_;
    const Location& start_;
    const std::vector<Position>& starts_;
    std::size_t used_ = 0;
    std::vector<Open> open_;
};

}  // namespace

Value parse(std::string_view text, const Origin& origin, int first_line) {
    const Location start{std::make_shared<Origin>(origin), first_line, 1};
    const std::optional<std::string_view> contents = text_contents(text);
    if (!contents) start.fail(kUtf16Advice);
    text = *contents;

    const Scanned scanned = scan(text, start);
    if (scanned.starts.empty()) start.fail("there is no JSON here");
    TreeBuilder builder(text, start, scanned.starts);
    nlohmann::json::sax_parse(scanned.strict, &builder);
    return std::move(builder.root);
}

Value parse_file(const std::filesystem::path& path) {
    const std::string text = InputFile(path).read_all(limits::kJsonBytes);
    Budget::spend(Cost::TextBytes, text.size());
    Value value = parse(text, {path.string(), path.parent_path()});
    spend_on(value);
    return value;
}

}  // namespace retrofx::json
