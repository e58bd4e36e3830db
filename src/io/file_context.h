#pragma once

#include <future>
#include <utility>
#include <vector>

namespace retrofx {

class InputLog;
class Root;

/// The root and the input logs of one piece of work, such as a render. Each thread has its own, so
/// renders on different threads of one process do not share them.
struct FileContext {
    Root* root = nullptr;  ///< Null allows every path.
    std::vector<InputLog*> logs;

    static FileContext& of_this_thread() {
        thread_local FileContext context;
        return context;
    }
};

/// Runs `work` on a new thread, in the caller's FileContext. The thread must end before the
/// caller's Root and InputLogs do.
template <typename Work>
auto start_thread(Work work) {
    return std::async(std::launch::async,
                      [context = FileContext::of_this_thread(), work = std::move(work)]() mutable {
                          FileContext::of_this_thread() = context;
                          return work();
                      });
}

}  // namespace retrofx
