#include "base/budget.h"

#include <utility>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx {
namespace {

struct Allowance {
    std::uint64_t max;
    const char* what;
    std::uint64_t unit = 1;
};

constexpr std::uint64_t kMiB = 1U << 20U;

/// The limits, indexed by Cost.
constexpr std::array kAllowances{
    Allowance{500'000, "settings"},
    Allowance{20'000, "expressions"},
    Allowance{4'000'000, "values"},
    Allowance{64, "MiB of text", kMiB},
    Allowance{2'000'000, "characters of terminal scripts"},
    Allowance{20'000'000, "frames of animated rates"},
    Allowance{2048, "MiB of tables, panels, sprites and glyphs", kMiB},
};

thread_local Budget* current = nullptr;

}  // namespace

Budget::Budget(std::string place)
    : place_(std::move(place)), outer_(std::exchange(current, this)) {}

Budget::~Budget() {
    current = outer_;
}

void Budget::spend(Cost cost, std::uint64_t amount) {
    if (current == nullptr) return;
    const auto index = static_cast<std::size_t>(cost);
    const auto [max, what, unit] = kAllowances.at(index);
    current->spent_.at(index) += amount;
    if (current->spent_.at(index) <= max * unit) return;
    throw InputError(fmt::format("{}counting all repetitions, this exceeds the limit of {} {}",
                                 current->place_, max, what));
}

}  // namespace retrofx
