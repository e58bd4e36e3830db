#include "effects/chain/trim.h"

#include <algorithm>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"
#include "media/audio/graph.h"

namespace retrofx::effects {
namespace {

constexpr const char* kForms = R"([start, end] or "START:END" in seconds)";

/// Returns nullopt for an omitted bound, as in "2:".
std::optional<double> read_side(const json::Value& side, const json::Value& whole,
                                std::optional<double> length) {
    if (side.is_text() && trim(side.text()).empty()) return std::nullopt;
    if (const auto percent = side.is_text() ? parse_percent(side.text()) : std::nullopt;
        percent >= 0) {
        if (!length)
            whole.location.fail("this source has no length to take a percentage of; write seconds");
        return *length * *percent / 100;
    }
    const std::optional<double> seconds = side.is_number() ? side.number()
                                          : side.is_text() ? parse_number(side.text())
                                                           : std::nullopt;
    if (!seconds || *seconds < 0) whole.fail_expecting("trim", kForms);
    return seconds;
}

}  // namespace

param::Spec Trim::spec() {
    return param::custom("trim", kForms, R"({"type": ["array", "string"]})",
                         "The part to use. Either side of the colon may be left out, or be a "
                         "percentage of the length.");
}

Trim Trim::of(const param::Setting& source, std::optional<double> length) {
    if (!source["trim"].has_value()) return {0, length};
    return parse(source["trim"].custom(), length);
}

Trim Trim::parse(const json::Value& written, std::optional<double> length) {
    json::Array sides;
    if (written.is_array()) sides = written.items();
    if (written.is_text()) {
        for (const std::string_view side : split(written.text(), ':')) {
            sides.emplace_back(std::string(side));
        }
    }
    if (sides.size() != 2) written.fail_expecting("trim", kForms);
    Trim part{read_side(sides[0], written, length).value_or(0),
              read_side(sides[1], written, length)};

    if (length && part.from >= *length) {
        written.location.fail(fmt::format("trim starts at {} s, but the clip is only {:.6g} s long",
                                          part.from, *length));
    }
    if (part.until && *part.until <= part.from) {
        written.location.fail("trim must end after it starts");
    }
    if (length) part.until = std::min(part.until.value_or(*length), *length);
    if (!length && part.until.value_or(part.from) > limits::kSeconds) {
        written.location.fail(fmt::format("trim is past the limit of {} s", limits::kSeconds));
    }
    return part;
}

media::Audio Trim::cut(const media::Audio& audio, const Clock& clock) const {
    return until ? media::gated(audio, -media::kEndlessSeconds, clock.start + *until) : audio;
}

Source trimmed(const Source& source, const param::Setting& settings, double duration) {
    if (!settings["trim"].has_value()) return source;
    const Trim part = Trim::of(settings, source.seconds);
    Source result = source;
    if (part.until) result.seconds = *part.until - part.from;
    result.draw = [source, part, duration](const Builder& builder, Size output) {
        Context context = builder.context();
        Clock& clock = context.clock;
        clock = clock.trimmed(part.from, part.until);
        clock.duration = source.seconds.value_or(
            std::max(duration, part.until.value_or(part.from + builder.clock().duration)));
        const Drawn drawn = source.draw(builder.in(context), output);
        return Drawn(drawn.image, part.cut(drawn.audio, clock), drawn.footage);
    };
    return result;
}

}  // namespace retrofx::effects
