#include "io/wildcards.h"

#include "support/catch.h"

namespace retrofx {

TEST_CASE("wildcards match extensions in any case, and brackets both ways") {
    CHECK(fits_wildcards("a.PNG", "*.png"));
    CHECK(fits_wildcards("a.png", "?.PNG"));
    CHECK(fits_wildcards("a.PNG", "a*G"));
    CHECK(fits_wildcards("shot b 1.png", "shot [a-c] *.png"));
    CHECK(fits_wildcards("shot [a] 1.png", "shot [a] *.png"));
    CHECK_FALSE(fits_wildcards("A1.png", "a*.png"));
    CHECK_FALSE(fits_wildcards(".hidden.png", "*.png"));
}

}  // namespace retrofx
