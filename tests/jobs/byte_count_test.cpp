#include "jobs/byte_count.h"

#include "support/catch.h"

namespace retrofx::test {

TEST_CASE("sizes are read as people type them") {
    const std::pair<const char*, std::int64_t> sizes[] = {
        {"3MB", 3'000'000},    {" 3 MB ", 3'000'000}, {"2.5mb", 2'500'000}, {"4.1M", 4'100'000},
        {".5MB", 500'000},     {"500kB", 500'000},    {"500K", 500'000},    {"10MiB", 10'485'760},
        {"256 KiB", 262'144},  {"20B", 20},           {"20 bytes", 20},     {"1GB", 1'000'000'000},
        {"3000000", 3'000'000}};
    for (const auto& [text, bytes] : sizes) {
        CAPTURE(text);
        CHECK(jobs::read_byte_count(text, "cap") == bytes);
    }
    CHECK(jobs::read_byte_count(5000, "cap") == 5000);
}

TEST_CASE("an invalid size is refused, and a small bare number is asked for its unit") {
    for (const char* text :
         {"", "MB", "0MB", "-3MB", "3,5MB", "3 MBs", "3Mbit", "1e30MB", "0.5B"}) {
        CAPTURE(text);
        CHECK_THROWS_WITH(jobs::read_byte_count(text, "cap"), has("a size such as 3MB"));
    }
    CHECK_THROWS_WITH(jobs::read_byte_count("8", "cap"), has("needs a unit: 8MB"));
}

}  // namespace retrofx::test
