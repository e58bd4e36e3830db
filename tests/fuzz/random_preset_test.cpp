// $RETROFX_SEEDS, such as 1000:2000, replaces the usual seeds.

#include "fuzz/random_preset.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "base/strings.h"
#include "effects/examples.h"
#include "jobs/check_all_frames.h"
#include "json/write.h"
#include "support/catch.h"
#include "support/render/scene.h"

namespace retrofx::test {
namespace {

std::vector<Seed> seeds(Seed usual_count) {
    const char* asked = std::getenv("RETROFX_SEEDS");
    const std::string range = asked != nullptr ? asked : "0:" + std::to_string(usual_count);
    std::vector<Seed> all(std::stoull(range.substr(range.find(':') + 1)) - std::stoull(range));
    std::iota(all.begin(), all.end(), std::stoull(range));
    return all;
}

/// Whether it starts like "under-test.json:3:14: ", or the same in a preset that is included.
bool is_located(std::string_view message) {
    const std::vector<std::string_view> parts = split(message.substr(0, message.find(": ")), ':');
    return parts.size() >= 3 && parse_number(parts.back()) && parse_number(parts.end()[-2]);
}

/// As `validate` does. Returns nothing for a preset that is refused.
std::optional<preset::Composition> validated(const std::string& text) try {
    preset::Composition composition = compose(text);
    jobs::check_all_frames(composition);
    return composition;
} catch (const InputError& error) {
    CAPTURE(error.what());
    CHECK(is_located(error.what()));
    return std::nullopt;
}

bool is_quick_to_draw(const preset::Composition& composition) {
    if (composition.frame_count > 200 || composition.pre_roll().first < -200) return false;
    std::int64_t pixels = 0;
    for (const graph::Plan& plan : jobs::plan_clip(composition, graph::Fusing::On)) {
        for (const graph::Pass& pass : plan.passes) {
            pixels += composition.scene.graph[pass.image].size.area();
        }
    }
    return pixels < 2'000'000;
}

}  // namespace

TEST_CASE_METHOD(ExampleFiles, "a random preset renders, and any part of it equals the whole") {
    const std::vector<Seed> all = seeds(40);
    std::size_t rendered = 0;
    for (const Seed seed : all) {
        const std::string text = json::to_document(random_preset(seed));
        INFO("seed " << seed << '\n' << text);
        const std::optional<preset::Composition> composition = validated(text);
        if (!composition || !is_quick_to_draw(*composition)) continue;
        ++rendered;

        const FrameIndex count = composition->frame_count;
        const std::vector<Pixels> whole = render_clip(text, {0, count});
        REQUIRE(std::ssize(whole) == count);
        const auto begin = 1 + static_cast<FrameIndex>(hash(seed, 0) % (count - 1));
        const auto end = begin + 1 + static_cast<FrameIndex>(hash(seed, 1) % (count - begin));
        FrameIndex frame = begin;
        for (const Pixels& drawn : render_clip(text, {begin, end})) {
            CAPTURE(begin, frame);
            CHECK_THAT(drawn, MatchesImage(whole.at(frame++), kExactly));
        }
        CHECK(frame == end);
    }
    CHECK(rendered >= all.size() / 2);
}

TEST_CASE_METHOD(ExampleFiles, "a spoilt preset renders, or is refused at a line and column") {
    const std::vector<Seed> all = seeds(200);
    std::size_t refused = 0;
    for (const Seed seed : all) {
        const std::string text = json::to_document(mutated(random_preset(seed), seed));
        INFO("seed " << seed << '\n' << text);
        const std::optional<preset::Composition> composition = validated(text);
        refused += composition ? 0 : 1;
        if (!composition || !is_quick_to_draw(*composition)) continue;
        CHECK(render(text, composition->frame_count / 2).size() == composition->size);
    }
    CHECK(refused >= all.size() / 2);
}

}  // namespace retrofx::test
