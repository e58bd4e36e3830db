#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <tuple>

#include "io/input_file.h"

namespace retrofx {

/// What `read()` makes of a file. While anything holds that, this thread's later calls from the
/// same place in the code get it too, so that a thousand clips with one font hold it once.
/// `variant` tells apart the ways in which one place reads a file.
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
