#include "scene/frame_rate.h"

#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::scene {
namespace {

constexpr double kMinFps = 0.01;

std::string forms() {
    return fmt::format(R"(a number from {} to {}, or a fraction such as "30000/1001")", kMinFps,
                       limits::kFps);
}

bool is_integer(double number) {
    return number == std::floor(number) && number > 0 && number < 1e6;
}

}  // namespace

param::Spec frame_rate_spec(std::string help) {
    return param::custom("fps", forms(), R"({"type": ["number", "string"]})", std::move(help));
}

std::optional<Rational> read_frame_rate(const param::Setting& setting) {
    if (!setting.has_value()) return std::nullopt;
    const json::Value& value = setting.custom();

    double numerator = value.is_number() ? value.number() : 0;
    double denominator = 1;
    if (value.is_text()) {
        const std::vector<std::string_view> parts = split(value.text(), '/');
        if (parts.size() <= 2) numerator = parse_number(parts[0]).value_or(0);
        if (parts.size() == 2) denominator = parse_number(parts[1]).value_or(0);
    }
    const double fps = denominator > 0 ? numerator / denominator : 0;
    if (fps < kMinFps || fps > limits::kFps) value.fail_expecting("fps", forms());
    if (!is_integer(numerator) || !is_integer(denominator)) return rate_from_decimal(fps);
    return reduced({std::llround(numerator), std::llround(denominator)});
}

}  // namespace retrofx::scene
