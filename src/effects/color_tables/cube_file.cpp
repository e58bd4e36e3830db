#include "effects/color_tables/cube_file.h"

#include <fmt/core.h>

#include "base/strings.h"
#include "effects/color_tables/text_lines.h"
#include "io/input_file.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxCubeBytes = std::size_t{128} << 20U;
constexpr int kMaxCurveSize = 65536;
constexpr int kMaxCubeSize = 129;
constexpr double kLargestNumber = 1e37;  // The format's own limit, which a float can hold.

/// Parses the line's words from index `first` as exactly `count` numbers.
Vec4 numbers_of(const TextLines& lines, std::size_t first, std::size_t count) {
    Vec4 numbers{};
    for (std::size_t i = 0; i < count; ++i) {
        std::string_view word =
            lines.words().size() == first + count ? lines.words()[first + i] : "";
        if (word.starts_with('+')) word.remove_prefix(1);
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > kLargestNumber) {
            lines.fail_expecting(count == 1 ? "one number"
                                            : fmt::format("{} numbers such as 0.25", count));
        }
        numbers[i] = *number;
    }
    return numbers;
}

int size_of(const TextLines& lines, int max) {
    const double size = numbers_of(lines, 1, 1)[0];
    if (size < 2 || size > max || size != std::floor(size)) {
        lines.fail_expecting(fmt::format("a size from 2 to the limit of {}", max));
    }
    return static_cast<int>(size);
}

void read_range(const TextLines& lines, CubeFile::Table& table) {
    const Vec4 range = numbers_of(lines, 1, 2);
    table.min.fill(range[0]);
    table.max.fill(range[1]);
}

/// Parses a header line. Returns false if the line has no keyword, and so is the first table entry.
bool read_keyword(const TextLines& lines, CubeFile& file) {
    const std::string keyword = lower_case(lines.words().front());
    if (keyword == "lut_1d_size") {
        file.curves.size = size_of(lines, kMaxCurveSize);
    } else if (keyword == "lut_3d_size") {
        file.cube.size = size_of(lines, kMaxCubeSize);
    } else if (keyword == "domain_min") {
        file.curves.min = file.cube.min = numbers_of(lines, 1, 3);
    } else if (keyword == "domain_max") {
        file.curves.max = file.cube.max = numbers_of(lines, 1, 3);
    } else if (keyword == "lut_1d_input_range") {
        read_range(lines, file.curves);
    } else if (keyword == "lut_3d_input_range") {
        read_range(lines, file.cube);
    } else if (keyword != "title" && keyword.front() >= 'a' && keyword.front() <= 'z') {
        lines.fail_expecting("TITLE, LUT_1D_SIZE, LUT_3D_SIZE, DOMAIN_MIN, DOMAIN_MAX or numbers");
    } else {
        return keyword == "title";
    }
    return true;
}

bool has_empty_domain(const CubeFile::Table& table) {
    const auto is_empty = [&](int axis) { return table.max[axis] - table.min[axis] < 1e-9; };
    return is_empty(0) || is_empty(1) || is_empty(2);
}

}  // namespace

CubeFile read_cube_file(const std::filesystem::path& path) {
    const std::string text = InputFile(path).read_all(kMaxCubeBytes);
    TextLines lines(path.string(), text);
    CubeFile file;
    bool has_line = lines.next();
    while (has_line && read_keyword(lines, file)) has_line = lines.next();

    const std::size_t side = file.cube.size;
    const std::size_t count = file.curves.size + side * side * side;
    if (count == 0) lines.fail("LUT_3D_SIZE or LUT_1D_SIZE must come before the entries");
    if (has_empty_domain(file.curves) || has_empty_domain(file.cube)) {
        lines.fail("the domain's maximum must be greater than its minimum");
    }

    for (; has_line; has_line = lines.next()) {
        const Vec4 entry = numbers_of(lines, 0, 3);
        if (file.entries.size() == count) {
            lines.fail(
                fmt::format("there are more than the {} entries that the size calls for", count));
        }
        file.entries.push_back({static_cast<float>(entry[0]), static_cast<float>(entry[1]),
                                static_cast<float>(entry[2]), 1});
    }
    if (file.entries.size() < count) {
        lines.fail(fmt::format("the file ends after {} of the {} entries that the size calls for",
                               file.entries.size(), count));
    }
    return file;
}

}  // namespace retrofx::effects
