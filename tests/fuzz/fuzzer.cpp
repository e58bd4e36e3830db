// What libFuzzer calls. $RETROFX_FUZZ_TARGET names the target.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "base/error.h"
#include "fuzz/targets.h"

namespace {

using namespace std::string_view_literals;

constexpr std::array kEdgeNumbers{
    "0"sv,     "-1"sv,         "1"sv,           "0.5"sv,
    "255"sv,   "16384"sv,      "65536"sv,       "1e7"sv,
    "1e38"sv,  "2147483647"sv, "-2147483648"sv, "4294967296"sv,
    "1e308"sv, "-1e308"sv,     "1e-320"sv,      "9223372036854775807"sv};
constexpr std::array kOtherKinds{"null"sv, "true"sv, "[]"sv, "{}"sv, R"("")"sv, "[[]]"sv};

/// Whole words, numbers and short quotations, and single marks.
std::vector<std::string_view> pieces_of(std::string_view text, bool keeps_quotations) {
    const auto is_in_word = [](unsigned char each) {
        return std::isalnum(each) != 0 || each == '_' || each == '.';
    };
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        std::size_t length = std::ranges::find_if_not(text, is_in_word) - text.begin();
        if (keeps_quotations && text.front() == '"') length = text.substr(0, 80).find('"', 1) + 1;
        pieces.push_back(text.substr(0, std::max<std::size_t>(length, 1)));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

/// Changing bytes at random seldom makes a huge number, a value of the wrong kind or deep nesting.
std::string with_piece_changed(std::string_view text, std::mt19937& random) {
    const std::vector<std::string_view> pieces = pieces_of(text, random() % 2 == 0);
    const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
    const auto any_piece = [&](int (*starts_so)(int)) {
        std::string_view piece = any_of(pieces);
        for (int tries = 0; tries < 50 && starts_so(piece.front() & 0x7f) == 0; ++tries) {
            piece = any_of(pieces);
        }
        return piece;
    };
    const auto is_value = [](int first) -> int { return std::isalnum(first) != 0 || first == '"'; };
    const auto replacing = [&](std::string_view piece, std::string_view with) {
        return std::string(text).replace(piece.data() - text.data(), piece.size(), with);
    };
    switch (random() % 8) {
        case 0:
        case 1:
        case 2: return replacing(any_piece(::isdigit), any_of(kEdgeNumbers));
        case 3: return replacing(any_piece(is_value), any_of(kOtherKinds));
        case 4:
        case 5: return replacing(any_piece(is_value), any_piece(is_value));
        default: break;
    }
    const std::size_t first = random() % pieces.size();
    const std::size_t last = std::min(first + random() % 12, pieces.size() - 1);
    const std::string_view run(pieces[first].begin(), pieces[last].end());
    std::string repeated;
    for (auto count = random() % 8 == 0 ? random() % 2000 : random() % 2 * 2; count > 0; --count) {
        repeated += run;
    }
    return replacing(run, repeated);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max);

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max,
                                    unsigned seed) {
    std::mt19937 random(seed);
    if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, max);
    const std::string changed = with_piece_changed({reinterpret_cast<char*>(data), size}, random);
    return changed.copy(reinterpret_cast<char*>(data), max);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("RETROFX_FUZZ_TARGET");
    static const auto run = retrofx::fuzz::target_named(name != nullptr ? name : "").run;
    try {
        run({reinterpret_cast<const char*>(data), size});
    } catch (const retrofx::InputError& error) {
        retrofx::expect(*error.what() != '\0', "a refusal gives its reason");
    }
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
