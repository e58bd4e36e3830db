#include "param/easing.h"

#include <cmath>
#include <numbers>

namespace retrofx::param {
namespace {

using std::numbers::pi;

double cube(double x) {
    return x * x * x;
}

/// A fall, then three rebounds, each a quarter as high as the one before.
double bounce(double x) {
    const double time = 2.75 * x;
    if (time < 1) return time * time;
    const double half = time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
    const double from_peak = time - (3 - 3 * half);
    return 1 - half * half + from_peak * from_peak;
}

struct NamedEasing {
    std::string_view name;
    Easing easing;
};

constexpr NamedEasing kEasings[] = {
    {"linear", [](double x) { return x; }},
    {"step", [](double) { return 0.0; }},
    {"ease-in", cube},
    {"ease-out", [](double x) { return 1 - cube(1 - x); }},
    {"ease-in-out", [](double x) { return x < 0.5 ? 4 * cube(x) : 1 - 4 * cube(1 - x); }},
    {"sine", [](double x) { return 0.5 - 0.5 * std::cos(pi * x); }},
    {"back", [](double x) { return 1 + 2.7 * cube(x - 1) + 1.7 * (x - 1) * (x - 1); }},
    {"elastic", [](double x) { return 1 - cube(1 - x) * (1 - x) * std::cos(6 * pi * x); }},
    {"bounce", bounce},
};

}  // namespace

Easing find_easing(std::string_view name) {
    for (const NamedEasing& each : kEasings) {
        if (each.name == name) return each.easing;
    }
    return nullptr;
}

std::vector<std::string> easing_names() {
    std::vector<std::string> names;
    for (const NamedEasing& each : kEasings) names.emplace_back(each.name);
    return names;
}

}  // namespace retrofx::param
