#include "json/edit.h"

#include <string>

#include "json/parse.h"
#include "support/catch.h"

namespace retrofx::test {

TEST_CASE("an edit keeps the comments and layout around it") {
    const std::string text = R"({
  "é": "a\"}", "list": [1, {"a": 2}], "empty": {},
  "vars": {
    "glow": 0.04,  // The glow, as in "glow": 1.
    "rows": 270    // The rows.
  }
})";
    const json::Value before = json::parse(text, {"test", {}});
    json::Value after = before;
    CHECK(json::edited(text, before, after) == text);

    after.set("é", 5);
    after.find("list")->items()[1].set("b", "x");
    after.find("empty")->set("c", true);
    after.find("vars")->set("glow", 1);
    after.find("vars")->set("new", 2);
    after.set("loop", "auto");
    after.set("seed", 3);
    CHECK(json::edited(text, before, after) == R"({
  "é": 5, "list": [1, {"a": 2, "b": "x"}], "empty": {"c": true},
  "vars": {
    "glow": 1,     // The glow, as in "glow": 1.
    "rows": 270,   // The rows.
    "new": 2
  },
  "loop": "auto",
  "seed": 3
})");
}

}  // namespace retrofx::test
