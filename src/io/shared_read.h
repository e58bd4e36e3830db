#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <tuple>

#include "io/input_file.h"

namespace retrofx {

/// Caches the result of `read()` per file, thread and call site for as long as it is referenced, so
/// that many clips with one font share one copy. `variant` distinguishes different ways of reading
/// a file from one call site.
template <typename Read>
auto read_shared(const std::filesystem::path& path, Read read, int variant = 0) {
    using Result = const decltype(read());
    using Key =
        std::tuple<std::filesystem::path, std::int64_t, std::filesystem::file_time_type, int>;
    thread_local std::map<Key, std::weak_ptr<Result>> held;

    const InputFile file(path);
    std::error_code built_in;
    const std::filesystem::path real = canonical(path, built_in);
    const Key key{built_in ? path : real, file.size(), last_write_time(path, built_in), variant};
    std::shared_ptr<Result> result = held[key].lock();
    if (!result) held[key] = result = std::make_shared<Result>(read());
    return result;
}

}  // namespace retrofx
