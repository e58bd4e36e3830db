#include "png/huffman.h"

#include <algorithm>

namespace retrofx::png {
namespace {

struct Leaf {
    std::uint32_t count;
    std::uint32_t symbol;

    auto operator<=>(const Leaf&) const = default;
};

/// The depth of each of the sorted leaves, if none counts for less than `least`.
std::vector<unsigned> depths_of(std::span<const Leaf> leaves, std::uint32_t min) {
    // Branches are made in order of weight too, so the lightest node heads one of the two lists.
    const std::size_t count = leaves.size();
    std::vector<std::uint64_t> weights(2 * count - 1);
    std::vector<std::size_t> parents(weights.size());
    for (std::size_t i = 0; i < count; ++i) weights[i] = std::max(leaves[i].count, min);
    std::size_t leaf = 0;
    std::size_t branch = count;
    for (std::size_t parent = count; parent < weights.size(); ++parent) {
        for (int side = 0; side < 2; ++side) {
            const bool takes_leaf =
                leaf < count && (branch == parent || weights[leaf] <= weights[branch]);
            const std::size_t child = takes_leaf ? leaf++ : branch++;
            weights[parent] += weights[child];
            parents[child] = parent;
        }
    }

    std::vector<unsigned> depths(weights.size());
    for (std::size_t node = depths.size() - 1; node-- > 0;) {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.resize(count);
    return depths;
}

std::uint32_t reversed(std::uint32_t value, unsigned bits) {
    std::uint32_t result = 0;
    for (; bits > 0; --bits, value >>= 1U) result = result << 1U | (value & 1U);
    return result;
}

}  // namespace

std::vector<Bits> huffman_codes(std::span<const std::uint32_t> counts, unsigned longest) {
    std::vector<Leaf> leaves;
    for (std::uint32_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] > 0) leaves.push_back({counts[symbol], symbol});
    }
    for (std::uint32_t symbol = 0; leaves.size() < 2; ++symbol) {
        if (counts[symbol] == 0) leaves.push_back({0, symbol});
    }
    std::ranges::sort(leaves);

    // Making the rarest symbols less rare flattens the tree, at next to no cost.
    std::vector<unsigned> depths = depths_of(leaves, 1);
    for (std::uint32_t min = 2; std::ranges::max(depths) > longest; min *= 2) {
        depths = depths_of(leaves, min);
    }

    std::vector<Bits> codes(counts.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) codes[leaves[i].symbol].count = depths[i];
    std::uint32_t next = 0;
    for (unsigned bits = 1; bits <= longest; ++bits, next *= 2) {
        for (Bits& code : codes) {
            if (code.count == bits) code.value = reversed(next++, bits);
        }
    }
    return codes;
}

}  // namespace retrofx::png
