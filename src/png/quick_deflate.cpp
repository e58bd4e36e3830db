#include "png/quick_deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include <libdeflate.h>

#include "io/bytes.h"
#include "png/huffman.h"

namespace retrofx::png {
namespace {

using Bytes = std::span<const std::uint8_t>;
using Word = std::uint64_t;
static_assert(std::endian::native == std::endian::little, "a word's first byte is its lowest");

// The format's numbers, from RFC 1951.
constexpr std::size_t kWindow = 32768;
constexpr std::size_t kLongestMatch = 258;
constexpr std::size_t kEndOfBlock = 256;
constexpr std::size_t kSymbols = 286;
constexpr std::size_t kDistanceSymbols = 30;

/// So that four codes and the bits left from the last ones fit a word.
constexpr unsigned kLongestCode = 14;
/// A block's codes take 170 bytes to state, so it needs this many symbols to pay for them.
constexpr std::size_t kBlockSymbols = 100'000;

Word word_at(const std::uint8_t* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// A symbol that stands for a range of numbers, and the place in that range.
struct Ranged {
    unsigned symbol;
    Bits place;
};

/// Ranges double in width after every `1 << kept` symbols.
Ranged ranged(unsigned number, unsigned kept) {
    const unsigned dropped = std::bit_width(number >> (kept + 1));
    return {(dropped << kept) + (number >> dropped), {number & ((1U << dropped) - 1), dropped}};
}

/// Bytes that are written as they are, and then a copy of earlier ones.
struct Phrase {
    std::uint32_t literals = 0;
    std::uint16_t length = 0;  ///< Of the copy. Only a block's last phrase has none.
    std::uint16_t distance = 0;

    Ranged coded_length() const {
        if (length == kLongestMatch) return {kSymbols - 1, {}};
        const Ranged range = ranged(length - 3, 2);
        return {static_cast<unsigned>(kEndOfBlock + 1 + range.symbol), range.place};
    }
    Ranged coded_distance() const { return ranged(distance - 1, 1); }
};

/// Cuts bytes into phrases, greedily, with one earlier place to try for each word.
class Matcher {
public:
    explicit Matcher(Bytes bytes) : bytes_(bytes) {}

    std::size_t done() const { return done_; }

    std::vector<Phrase> next_block() {
        std::vector<Phrase> phrases;
        std::size_t end = std::min(bytes_.size(), done_ + kBlockSymbols);
        std::size_t misses = 0;
        for (std::size_t at = std::max<std::size_t>(done_, 1); at + sizeof(Word) <= end;) {
            const Word word = word_at(&bytes_[at]);
            std::uint16_t& seen = last_seen_[word * 0x9e3779b97f4a7c15 >> (64 - kHashBits)];
            // A place too far back stands for a nearer one, which the comparison turns down.
            const std::size_t distance = (at - 1 - seen) % kWindow + 1;
            seen = static_cast<std::uint16_t>(at);
            if (word != word_at(&bytes_[at - distance])) {
                at += 1 + misses++ / kPatience;
                continue;
            }
            const Phrase phrase = phrases.emplace_back(phrase_around(at, distance));
            at = done_ += phrase.literals + phrase.length;
            end = std::min(bytes_.size(), end + phrase.length - 1);
            misses = 0;
        }
        phrases.push_back({static_cast<std::uint32_t>(end - done_)});
        done_ = end;
        return phrases;
    }

private:
    static constexpr unsigned kHashBits = 14;
    /// After each run of this many misses, the search steps over one more byte.
    static constexpr std::size_t kPatience = 16;

    Phrase phrase_around(std::size_t at, std::size_t distance) const {
        // The copy may start earlier, as long as it still covers the word.
        const std::size_t earliest =
            std::max({done_, distance, at - std::min(at, kLongestMatch - sizeof(Word))});
        while (at > earliest && bytes_[at - 1] == bytes_[at - 1 - distance]) --at;
        std::size_t length = match_length(at, distance);
        // A run costs fewest bits as a copy of the byte before.
        if (const std::size_t run = match_length(at, 1); run >= length) {
            length = run;
            distance = 1;
        }
        return {static_cast<std::uint32_t>(at - done_), static_cast<std::uint16_t>(length),
                static_cast<std::uint16_t>(distance)};
    }

    std::size_t match_length(std::size_t at, std::size_t distance) const {
        const std::uint8_t* const own = &bytes_[at];
        const std::size_t max = std::min(kLongestMatch, bytes_.size() - at);
        std::size_t length = 0;
        for (; length + sizeof(Word) <= max; length += sizeof(Word)) {
            const Word difference = word_at(own + length) ^ word_at(own + length - distance);
            if (difference != 0) return length + std::countr_zero(difference) / 8;
        }
        while (length < max && own[length] == *(own + length - distance)) ++length;
        return length;
    }

    Bytes bytes_;
    std::size_t done_ = 0;
    std::vector<std::uint16_t> last_seen_ = std::vector<std::uint16_t>(1U << kHashBits);
};

/// Packs bits from the lowest up. It writes whole words, so it needs one to spare.
class BitWriter {
public:
    explicit BitWriter(char* out) : out_(out) {}

    /// At most 56 bits in all.
    template <typename... Several>
    void put(Several... parts) {
        ((waiting_ |= Word{parts.value} << count_, count_ += parts.count), ...);
        std::memcpy(out_, &waiting_, sizeof waiting_);
        out_ += count_ / 8;
        waiting_ >>= count_ / 8 * 8;
        count_ %= 8;
    }

    const char* end() const { return out_ + (count_ > 0 ? 1 : 0); }

private:
    char* out_;
    Word waiting_ = 0;
    unsigned count_ = 0;
};

struct Codes {
    std::vector<Bits> symbols;
    std::vector<Bits> distances;
};

Codes codes_for(const std::uint8_t* bytes, std::span<const Phrase> phrases) {
    // Neighbours are often equal, and would wait for each other to be counted in one table.
    std::array<std::array<std::uint32_t, kSymbols>, 4> counts{};
    std::array<std::uint32_t, kDistanceSymbols> distances{};
    auto& symbols = counts.front();
    for (const Phrase& phrase : phrases) {
        const std::uint8_t* const end = bytes + phrase.literals;
        for (; end - bytes >= 4; bytes += 4) {
            for (std::size_t i = 0; i < 4; ++i) ++counts[i][bytes[i]];
        }
        while (bytes < end) ++symbols[*bytes++];
        if (phrase.length == 0) break;
        ++symbols[phrase.coded_length().symbol];
        ++distances[phrase.coded_distance().symbol];
        bytes += phrase.length;
    }
    for (std::size_t i = 0; i < kEndOfBlock; ++i) {
        symbols[i] += counts[1][i] + counts[2][i] + counts[3][i];
    }
    symbols[kEndOfBlock] = 1;
    return {huffman_codes(symbols, kLongestCode), huffman_codes(distances, kLongestCode)};
}

/// Each code's length is stated in four bits, with none of the format's ways to repeat one.
void put_block_header(BitWriter& out, const Codes& codes, bool is_last) {
    constexpr Bits kOwnCodes{2, 2};
    constexpr unsigned kLengths = 16;
    constexpr unsigned kRepeaters = 3;
    out.put(Bits{is_last ? 1U : 0U, 1}, kOwnCodes, Bits{kSymbols - 257, 5},
            Bits{kDistanceSymbols - 1, 5}, Bits{kRepeaters + kLengths - 4, 4},
            Bits{0, 3 * kRepeaters});
    static const std::vector<Bits> even = huffman_codes(std::vector(kLengths, 1U), kLongestCode);
    for (const Bits& code : even) out.put(Bits{code.count, 3});
    for (const Bits& code : codes.symbols) out.put(even[code.count]);
    for (const Bits& code : codes.distances) out.put(even[code.count]);
}

/// The writer goes by value so that it can stay in registers: a byte written might be any object's.
BitWriter after_phrases(BitWriter out, const std::uint8_t* bytes, std::span<const Phrase> phrases,
                        std::span<const Bits> symbols, std::span<const Bits> distances) {
    for (const Phrase phrase : phrases) {
        const std::uint8_t* const end = bytes + phrase.literals;
        for (; end - bytes >= 4; bytes += 4) {
            out.put(symbols[bytes[0]], symbols[bytes[1]], symbols[bytes[2]], symbols[bytes[3]]);
        }
        while (bytes < end) out.put(symbols[*bytes++]);
        if (phrase.length == 0) break;
        const Ranged length = phrase.coded_length();
        const Ranged distance = phrase.coded_distance();
        out.put(symbols[length.symbol], length.place, distances[distance.symbol], distance.place);
        bytes += phrase.length;
    }
    out.put(symbols[kEndOfBlock]);
    return out;
}

}  // namespace

std::string quickly_deflated(std::span<const std::uint8_t> bytes) {
    // No byte takes more than the longest code, and what that leaves over holds later headers.
    const auto room = std::make_unique_for_overwrite<char[]>(2 * bytes.size() + 256);
    BitWriter out(room.get());
    constexpr Bits kZlibHeader{0x0178, 16};
    out.put(kZlibHeader);

    Matcher matcher(bytes);
    for (bool is_last = false; !is_last;) {
        const std::uint8_t* const start = bytes.data() + matcher.done();
        const std::vector<Phrase> phrases = matcher.next_block();
        const Codes codes = codes_for(start, phrases);
        is_last = matcher.done() == bytes.size();
        put_block_header(out, codes, is_last);
        out = after_phrases(out, start, phrases, codes.symbols, codes.distances);
    }
    const std::string_view blocks(room.get(), out.end());
    return bytes_of(libdeflate_adler32(1, bytes.data(), bytes.size()), 4, Endian::Big)
        .insert(0, blocks);
}

}  // namespace retrofx::png
