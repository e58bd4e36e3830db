#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace retrofx {

/// What adds up over a whole preset or manifest. docs/limits.md says what each one counts.
enum class Cost { Settings, Expressions, Values, TextBytes, Characters, SummedFrames, HeldBytes };

/// Bounds the sum of parts that are each within their own limit, since vars, includes and matrices
/// can repeat a part without end. It serves this thread while it lives, and hides any older one.
class Budget {
public:
    /// `place` starts the message, as in "crt.json:1:1: ".
    explicit Budget(std::string place);
    ~Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    /// Throws an InputError past the limit. With no Budget, it does nothing.
    static void spend(Cost cost, std::uint64_t amount);

private:
    std::string place_;
    Budget* outer_;
    std::array<std::uint64_t, static_cast<std::size_t>(Cost::HeldBytes) + 1> spent_{};
};

}  // namespace retrofx
