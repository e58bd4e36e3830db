#include "text/terminal/rendition.h"

namespace retrofx::text {
namespace {

constexpr int kIndexed = 5;
constexpr int kRgb = 2;

std::uint8_t byte(int number) {
    return static_cast<std::uint8_t>(number);
}

Ink indexed(int index) {
    return {Ink::Kind::Indexed, {byte(index)}};
}

/// Reads the colour of SGR 38, 48 or 58. The form with semicolons consumes parameters from `rest`.
std::optional<Ink> read_color(Command::Parameter parts, std::span<const Command::Parameter>& rest) {
    const auto take = [&](int count) {
        for (; count > 0 && !rest.empty(); --count, rest = rest.subspan(1)) {
            parts.push_back(rest.front().front());
        }
    };
    if (parts.size() == 1) {
        take(1);
        take(parts.back() == kRgb ? 3 : parts.back() == kIndexed ? 1 : 0);
    }
    if (parts.size() == 3 && parts[1] == kIndexed) return indexed(parts[2]);
    if (parts.size() < 5 || parts[1] != kRgb) return std::nullopt;
    // The form with colons may name a colour space first.
    const auto rgb = std::span(parts).last(3);
    return Ink{Ink::Kind::Rgb, {byte(rgb[0]), byte(rgb[1]), byte(rgb[2])}};
}

}  // namespace

void select_rendition(Cell& pen, std::span<const Command::Parameter> parameters) {
    while (!parameters.empty()) {
        const Command::Parameter& parts = parameters.front();
        parameters = parameters.subspan(1);
        const int code = parts.front();
        switch (code) {
            case 0: pen = {}; break;
            case 1:
            case 2:
            case 21:
            case 22:
                pen.bold = code == 1;
                pen.dim = code == 2;
                break;
            case 3:
            case 23: pen.italic = code == 3; break;
            case 4: pen.underline = parts.size() == 1 || parts[1] != 0; break;
            case 24: pen.underline = false; break;
            case 5:
            case 25: pen.blink = code == 5; break;
            case 7:
            case 27: pen.reverse = code == 7; break;
            case 8:
            case 28: pen.conceal = code == 8; break;
            case 9:
            case 29: pen.strike = code == 9; break;
            case 38: pen.ink = read_color(parts, parameters).value_or(pen.ink); break;
            case 39: pen.ink = {Ink::Kind::Foreground}; break;
            case 48: pen.paper = read_color(parts, parameters).value_or(pen.paper); break;
            case 49: pen.paper = {Ink::Kind::Background}; break;
            case 58: read_color(parts, parameters); break;  // The underline's colour is not drawn.
            default:
                if (code >= 30 && code <= 37) pen.ink = indexed(code - 30);
                if (code >= 40 && code <= 47) pen.paper = indexed(code - 40);
                if (code >= 90 && code <= 97) pen.ink = indexed(code - 90 + 8);
                if (code >= 100 && code <= 107) pen.paper = indexed(code - 100 + 8);
        }
    }
}

}  // namespace retrofx::text
