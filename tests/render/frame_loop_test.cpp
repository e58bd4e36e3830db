#include "render/frame_loop.h"

#include <numeric>

#include "base/error.h"
#include "base/interrupt.h"
#include "render/frame_scheduler.h"
#include "support/render/scene.h"
#include "support/scratch.h"

namespace retrofx::test {
namespace {

constexpr FrameIndex kNever = -1;

/// Notes the number that each frame carries in its first byte.
struct Recorder : media::FrameSink {
    void write(const media::Frame& frame) override {
        if (std::ssize(numbers) == fails_after) throw WorkError("the disk is full");
        numbers.push_back(frame.rgba->bytes()[0]);
        images.push_back(frame.rgba);
    }
    media::Written finish() override {
        if (fails_to_finish) throw WorkError("the trailer is lost");
        is_finished = true;
        return {.bytes = std::ssize(numbers)};
    }
    void commit() override { is_committed = true; }

    FrameIndex fails_after = kNever;
    bool fails_to_finish = false;
    std::vector<FrameIndex> numbers;
    std::vector<ImagePtr> images;
    bool is_finished = false;
    bool is_committed = false;
};

/// Renders a feed whose every frame carries its own number.
struct Counter {
    render::Rendered run(const std::vector<render::Target>& targets) {
        const graph::Feed::Reader reader = [this](FrameIndex frame) {
            if (frame == fails_at) throw InputError("the file is damaged");
            asked.push_back(frame);
            auto image = std::make_shared<Image>(Image::cleared({2, 2}));
            image->bytes()[0] = static_cast<std::uint8_t>(frame);
            return image;
        };
        graph::Graph graph;
        const graph::ImageId feed =
            graph.add({.size = {2, 2},
                       .work = graph::Feed{.open = [&] { return graph::Feed::Reader(reader); },
                                           .is_animated = true}});
        return render::render_frames(shared_context(), graph, feed, targets, options);
    }

    FrameIndex fails_at = kNever;
    render::LoopOptions options;
    std::vector<FrameIndex> asked;
    Recorder first;
    Recorder second;
};

std::vector<FrameIndex> numbers_in(FrameRange range) {
    std::vector<FrameIndex> numbers(range.count());
    std::iota(numbers.begin(), numbers.end(), range.begin);
    return numbers;
}

/// For each frame in turn, the labels of the passes that have to run.
std::vector<std::string> work_in(const std::string& preset, FrameRange frames) {
    const preset::Composition composition = compose(preset);
    render::FrameScheduler scheduler(composition.scene.graph, {composition.picture},
                                     graph::Fusing::On);
    std::vector<std::string> work;
    for (const FrameIndex frame : numbers_in(frames)) {
        work.emplace_back();
        for (const render::Command& command : scheduler.schedule(frame).commands) {
            work.back() += (work.back().empty() ? "" : ", ") + command.pass->label;
        }
    }
    return work;
}

}  // namespace

TEST_CASE_METHOD(Counter, "each target gets its own frames in order, from one render") {
    const render::Rendered rendered = run({{&first, {20, 60}}, {&second, {0, 30}}});
    CHECK(first.numbers == numbers_in({20, 60}));
    CHECK(second.numbers == numbers_in({0, 30}));
    CHECK(asked == numbers_in({0, 60}));
    CHECK(rendered.written.at(0).bytes == 40);
    CHECK(rendered.written.at(1).bytes == 30);
    CHECK_FALSE((first.is_committed || second.is_committed));
}

TEST_CASE_METHOD(Counter, "frames that no target wants are neither read nor counted") {
    std::vector<FrameIndex> progress;
    options.on_progress = [&](FrameIndex done, FrameIndex total) {
        progress.insert(progress.end(), {done, total});
    };
    run({{&first, {90, 91}}, {&second, {3, 5}}});
    CHECK(asked == std::vector<FrameIndex>{3, 4, 90});
    CHECK(progress == std::vector<FrameIndex>{1, 3, 2, 3, 3, 3});
}

TEST_CASE_METHOD(Counter, "a sink that fails stops the render soon, with the sink's own error") {
    first.fails_after = GENERATE(0, 7);
    CHECK_THROWS_WITH(run({{&first, {0, 200}}, {&second, {0, 200}}}), "the disk is full");
    CHECK(asked.size() < 20);
    CHECK_FALSE((first.is_finished || second.is_finished || second.is_committed));
}

TEST_CASE_METHOD(Counter, "a sink that fails at the very end still fails the render") {
    SECTION("on the last frame") {
        second.fails_after = 9;
    }
    SECTION("as it finishes") {
        second.fails_to_finish = true;
    }
    CHECK_THROWS_AS(run({{&first, {0, 10}}, {&second, {0, 10}}}), WorkError);
    CHECK_FALSE((first.is_committed || second.is_committed));
}

TEST_CASE_METHOD(Counter, "a feed that fails leaves the sinks unfinished") {
    fails_at = GENERATE(0, 9);
    CHECK_THROWS_AS(run({{&first, {0, 10}}}), InputError);
    CHECK_FALSE((first.is_finished || first.is_committed));
}

TEST_CASE_METHOD(Counter, "an interrupt stops the render at the next frame") {
    options.on_progress = [](FrameIndex done, FrameIndex) { interrupt_requested = done == 5; };
    CHECK_THROWS_AS(run({{&first, {0, 200}}}), Interrupted);
    interrupt_requested = false;
    CHECK(first.numbers.size() <= 5);
    CHECK_FALSE(first.is_finished);
}

TEST_CASE("a pass runs only when something that it depends on has changed") {
    const Scratch scratch;
    confetti({4, 4}, 0).save_png("clip/0.png");
    confetti({4, 4}, 1).save_png("clip/1.png");
    CHECK(work_in(R"({"source": {"type": "sequence", "path": "clip", "fps": 1}, "fps": 3,
                      "effects": [{"type": "vignette"},
                                  {"type": "rgb_shift", "red": [{"keys": [[1, 0], [2, 1]]}, 0]}]})",
                  {0, 5}) == std::vector<std::string>{"sequence, vignette, rgb_shift", "", "",
                                                      "sequence, vignette, rgb_shift",
                                                      "rgb_shift"});
}

TEST_CASE("an unchanged frame reaches the sink as the same image") {
    preset::Composition composition = compose(R"({
        "size": [8, 4], "source": {"type": "gradient"},
        "effects": [{"type": "noise", "rate": 10}]})");
    Recorder sink;
    render::render_frames(shared_context(), std::move(composition.scene.graph), composition.picture,
                          {{&sink, {0, 4}}}, {});
    CHECK(sink.images.at(0) == sink.images.at(2));
    CHECK(sink.images.at(2) != sink.images.at(3));
}

}  // namespace retrofx::test
