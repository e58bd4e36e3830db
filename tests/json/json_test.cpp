#include <limits>

#include "base/error.h"
#include "base/limits.h"
#include "io/pending_file.h"
#include "json/parse.h"
#include "json/write.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

json::Value parsed(std::string_view text) {
    return json::parse(text, {"p.json", {}});
}

std::string error_in(std::string_view text) {
    try {
        return "no error: " + json::to_line(parsed(text));
    } catch (const InputError& error) {
        return error.what();
    }
}

std::string place(const json::Location& location) {
    return std::to_string(location.line) + ':' + std::to_string(location.column);
}

std::string nested(std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
}

}  // namespace

TEST_CASE("keys and values know their line and column, counted in characters") {
    const std::string mark = GENERATE("", "\xef\xbb\xbf");
    const std::string line_end = GENERATE("\n", "\r\n", "\r");
    const json::Value root = parsed(mark + R"({"é日本": "😀", "b": null,)" + line_end + "/* ü" +
                                    line_end + R"(ü */ "c": [-1.5e2, "\"]", {}, true]})");
    CHECK(place(root.location) == "1:1");
    CHECK(place(root.members()[0].location) == "1:2");
    CHECK(place(root.members()[0].value.location) == "1:9");
    CHECK(place(root.members()[1].location) == "1:14");
    CHECK(place(root.members()[1].value.location) == "1:19");
    CHECK(place(root.members()[2].location) == "3:6");
    const json::Array& items = root.find("c")->items();
    CHECK(place(items[0].location) == "3:12");
    CHECK(place(items[1].location) == "3:20");
    CHECK(place(items[2].location) == "3:27");
    CHECK(place(items[3].location) == "3:31");
}

TEST_CASE("comments, trailing commas and blank lines read as clean text does") {
    const char* const typed =
        GENERATE("{\"z\": [1, 2,], \"a\": {\"b\": true,},}",
                 "// it's \"odd\n\n{\"z\": [1/* ] */,2// “two”\r\n], \"a\": {\"b\": true}} // end",
                 "{\"z\": [1, 2, /* 3, */ ], \"a\": {\"b\": true, // last\n}}/***/");
    CHECK(json::to_line(parsed(typed)) == R"({"z": [1, 2], "a": {"b": true}})");
}

TEST_CASE("text keeps what looks like syntax, and its escapes are decoded") {
    CHECK(parsed(R"("a//b /* c */ ,] “d” 'e'")").text() == "a//b /* c */ ,] “d” 'e'");
    CHECK(parsed(R"("\u00e9\ud83d\ude00\n\/\"\\")").text() == "é😀\n/\"\\");
}

TEST_CASE("a typing mistake is named where it is") {
    struct Mistake {
        std::string text;
        std::string place;
        std::string cause;
    };
    const Mistake mistakes[] = {
        {"{\"a\": 1,\n \"b\": 2,\n \"a\": 3}", "3:2",
         "\"a\" is given twice; the first is on line 1"},
        {R"({"a": 1, "\u0061": 2})", "1:10", "twice"},
        {R"({“a”: 1})", "1:2", "curly quote"},
        {R"({"a": "b”})", "1:9", "curly quote"},
        {R"({"a”: "b"})", "1:4", "curly quote"},
        {R"({'a': 1})", "1:2", "double quotes"},
        {R"({"é": red})", "1:7", "double quotes"},
        {R"({size: 1})", "1:2", "double quotes"},
        {R"({"a": "art\hero.png"})", "1:11", "backslash"},
        {R"({"a": "C:\users"})", "1:10", "backslash"},
        {R"({"a": "shots\", "b": 1})", "1:13", "backslash"},
        {"\"a\\", "1:3", "backslash"},
        {"[\"“a”\",\n \"b\n\"]", "2:2", "no closing quote"},
        {"{\"a\": 1\n \"long\": 2}", "2:2", "comma"},
        {"[1,,]", "1:4", "unexpected ','"},
        {"[,]", "1:2", "unexpected ','"},
        {"[.5]", "1:2", "0.5"},
        {"[1,\u00a02]", "1:4", "no-break space"},
        {"[1e999]", "1:2", "overflow"},
        {"[\"caf\xe9\"]", "1:2", "UTF-8"},
        {"[1, 2", "1:6", "end of input"},
        {"{} {}", "1:4", "end of input"},
        {"[1] /* open", "1:5", "never closed"},
        {std::string("{}\0{}", 5), "1:3", "NUL"},
        {"\xff\xfe{", "1:1", "UTF-16"},
        {std::string("{\0\"\0a\0\"\0", 8), "1:1", "UTF-16"},
        {"```json\n{}\n```", "1:1", "Markdown"},
        {"{\n# note\n}", "2:1", "a comment starts with //"},
        {R"({"a" = 1})", "1:6", "not ="},
        {"[NaN]", "1:2", "finite"},
        {"[True]", "1:2", "lower case"},
        {"[1,\u200b2]", "1:4", "invisible"},
        {" // nothing", "1:1", "no JSON"},
    };
    for (const Mistake& mistake : mistakes) {
        CAPTURE(mistake.text);
        CHECK_THAT(error_in(mistake.text),
                   has("p.json:" + mistake.place + ": ") && has(mistake.cause));
    }
}

TEST_CASE("one key may appear in different objects") {
    CHECK(parsed(R"({"a": {"a": 1}, "b": {"a": 2}})").find("b")->find("a")->number() == 2);
}

TEST_CASE("nesting is refused just past the limit") {
    const std::string deepest = nested(limits::kJsonDepth - 1);
    CHECK(parsed('[' + deepest + ',' + deepest + ']').items().size() == 2);
    CHECK_THAT(error_in(nested(limits::kJsonDepth + 1)), has("1:65: ") && has("limit of 64"));
    CHECK_THAT(error_in(nested(200'000)), has("1:65: ") && has("limit of 64"));
}

TEST_CASE("the count of values is refused where it passes the limit") {
    std::string zeros(2 * limits::kJsonValues, ',');
    for (std::size_t i = 0; i < zeros.size(); i += 2) zeros[i] = '0';
    // The list is a value too, so its last item is the first too many.
    CHECK_THAT(error_in('[' + zeros + ']'), has("1:4000000: ") && has("limit of 2000000"));
}

TEST_CASE("a value knows its file, its folder and the line it started on") {
    const Scratch scratch;
    write_file("looks/a.json", "\n [1]");
    const json::Location location = json::parse_file("looks/a.json").location;
    CHECK(location.prefix("here") == "looks/a.json:2:2: here");
    CHECK(location.origin->folder == "looks");
    CHECK_THROWS_WITH(json::parse("[1 2]", {"a.cast", {}}, 40), has("a.cast:40:4: "));
}

TEST_CASE("setting a key replaces it in place, or adds it last") {
    json::Value object = parsed(R"({"a": 1, "b": 2, "c": 3})");
    object.set("a", "one");
    object.set("d", false);
    object.erase("b");
    CHECK(json::to_line(object) == R"({"a": "one", "c": 3, "d": false})");
}

TEST_CASE("what is written is JSON, whatever the values") {
    const json::Value odd = json::Array{
        0.1, 1e21, std::numeric_limits<double>::infinity(), "a\"\n\\", "caf\xe9", json::Object{}};
    CHECK(json::to_line(odd) == R"([0.1, 1e+21, null, "a\"\n\\", "caf�", {}])");
}

TEST_CASE("a document breaks only the values that are too long for a line") {
    const std::string long_text = '"' + std::string(80, 'x') + '"';
    CHECK(json::to_document(parsed(R"({"a": [1, 2], "b": [)" + long_text + "]}")) ==
          "{\n  \"a\": [1, 2],\n  \"b\": [\n    " + long_text + "\n  ]\n}\n");
}

}  // namespace retrofx::test
