#include "io/utf8.h"

#include <string_view>

#include "support/catch.h"

namespace retrofx::test {
namespace {

using namespace std::string_view_literals;

TEST_CASE("a text file loses one byte order mark, and keeps invalid UTF-8") {
    CHECK(text_contents("") == "");
    CHECK(text_contents("\ufeffcafé") == "café");
    CHECK(text_contents("\ufeff\ufeffx") == "\ufeffx");
    CHECK(text_contents("caf\xe9") == "caf\xe9");
}

TEST_CASE("UTF-16 is detected in both byte orders, with or without a byte order mark") {
    CHECK_FALSE(text_contents("\xff\xfe{\0"sv));
    CHECK_FALSE(text_contents("\xfe\xff\0{"sv));
    CHECK_FALSE(text_contents("n\0u\0l\0l\0"sv));
    CHECK_FALSE(text_contents("\0n\0u\0l\0l"sv));
}

TEST_CASE("a real replacement character is valid UTF-8, and an overlong sequence is not") {
    CHECK(is_utf8("\ufffd"));
    CHECK_FALSE(is_utf8("\xc0\x80"));
    CHECK_FALSE(is_utf8("\xe2\x94"));
}

}  // namespace
}  // namespace retrofx::test
