#include "fuzz/archive.h"

#include <algorithm>
#include <fstream>

namespace retrofx::fuzz {

Archive::Archive(std::string_view input, const std::string& usual_name) {
    constexpr std::string_view kHeading = "\n-- ";
    constexpr int kMaxFiles = 16;
    std::string name = usual_name;
    const auto take_name = [&] {
        const std::size_t end = std::min(input.find('\n'), input.size());
        name = input.substr(0, end);
        std::ranges::replace(name, '/', '_');
        input.remove_prefix(std::min(end + 1, input.size()));
    };
    if (input.starts_with(kHeading.substr(1))) {
        input.remove_prefix(kHeading.size() - 1);
        take_name();
    }
    first_ = name;
    for (int file = 0; file < kMaxFiles; ++file) {
        const std::size_t end = input.find(kHeading);
        std::ofstream(name) << input.substr(0, end);  // A name that no file can have is left out.
        if (end == std::string_view::npos) break;
        input.remove_prefix(end + kHeading.size());
        take_name();
    }
}

}  // namespace retrofx::fuzz
