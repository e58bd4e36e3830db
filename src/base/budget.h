#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace retrofx {

/// The resources that are totalled over a preset or manifest. docs/limits.md defines each.
enum class Cost { Settings, Expressions, Values, TextBytes, Characters, SummedFrames, HeldBytes };

/// Limits the total resources of a preset or manifest. Per-item limits are not enough, since vars,
/// includes and matrices can repeat an item any number of times. The most recently constructed
/// Budget on a thread is the active one.
class Budget {
public:
    /// `place` is the prefix for error messages, such as "crt.json:1:1: ".
    explicit Budget(std::string place);
    ~Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    /// Charges the active Budget, if any. Throws InputError if the total exceeds the limit.
    static void spend(Cost cost, std::uint64_t amount);

private:
    std::string place_;
    Budget* outer_;
    std::array<std::uint64_t, static_cast<std::size_t>(Cost::HeldBytes) + 1> spent_{};
};

}  // namespace retrofx
