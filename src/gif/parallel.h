#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace retrofx::gif {

/// Calls `work` with each number below `count`, on as many cores as there are.
template <typename Work>
void in_parallel(std::size_t count, const Work& work) {
    static const std::size_t cores = std::thread::hardware_concurrency();
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min(count, cores)) {
        helpers.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace retrofx::gif
