#include "render/frame_loop.h"

#include <algorithm>
#include <deque>
#include <future>

#include "base/bounded_queue.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "io/file_context.h"
#include "render/executor.h"
#include "render/yuv_stage.h"

namespace retrofx::render {
namespace {

constexpr std::size_t kQueuedFrames = 2;

/// A thread that produces or consumes a queue. The queue closes when either the thread or its owner
/// exits, even by exception, so neither can deadlock.
template <typename Item>
class Worker {
public:
    template <typename Work>
    explicit Worker(Work work)
        : result_(start_thread([this, work] {
              try {
                  work(*this);
              } catch (...) {
                  queue.close();
                  throw;
              }
              queue.close();
          })) {}

    ~Worker() { queue.close(); }

    /// Waits for the thread, and rethrows its exception, if any.
    void join() { result_.get(); }

    BoundedQueue<Item> queue{kQueuedFrames};
    Stopwatch busy;

private:
    std::future<void> result_;  // Last, so the thread is joined before other members are destroyed.
};

/// A pending readback for one target.
struct Delivery {
    std::size_t target = 0;
    std::shared_ptr<gl::Download> download;
};

/// The union of the targets' frame ranges, in order.
std::vector<FrameRange> wanted_ranges(std::vector<Target> targets) {
    std::sort(targets.begin(), targets.end(),
              [](const Target& a, const Target& b) { return a.frames.begin < b.frames.begin; });
    std::vector<FrameRange> ranges;
    for (const Target& target : targets) {
        if (ranges.empty() || target.frames.begin > ranges.back().end) ranges.emplace_back();
        ranges.back() = hull(ranges.back(), target.frames);
    }
    return ranges;
}

/// The first frame to draw so that `frame` has its full history. In a loop it may be negative.
FrameIndex pre_roll_start(FrameIndex frame, std::optional<FrameIndex> window,
                          graph::PreRoll pre_roll) {
    if (!window) return pre_roll.first;
    return pre_roll.frames > 0 ? frame - *window : std::max(frame - *window, pre_roll.first);
}

void decode(Worker<CommandList>& self, FrameScheduler& scheduler,
            const std::vector<FrameRange>& ranges, std::optional<FrameIndex> window,
            const LoopOptions& options) {
    const graph::PreRoll pre_roll = options.pre_roll;
    FrameIndex frame = FrameRange::all().begin;
    for (const FrameRange& range : ranges) {
        for (FrameIndex shown = range.begin; shown < range.end; ++shown) {
            const FrameIndex wanted = shown * options.step.num / options.step.den;
            const auto schedule = [&] {
                if (frame < wanted) {
                    const bool wraps = frame < 0 && pre_roll.frames > 0;
                    return scheduler.pre_roll(wraps ? (frame % pre_roll.frames + pre_roll.frames) %
                                                          pre_roll.frames
                                                    : frame);
                }
                CommandList commands = scheduler.schedule(frame);
                commands.frame = shown;
                return commands;
            };
            for (frame = std::max(frame, pre_roll_start(wanted, window, pre_roll)); frame <= wanted;
                 ++frame) {
                if (!self.queue.push(self.busy.time(schedule))) return;
            }
        }
    }
}

void encode(Worker<media::Frame>& self, const Target& target, Size size, media::Written& written) {
    std::optional<FlashCheck> flashes;
    if (target.flashes && target.frames.count() > 1) {
        flashes.emplace(*target.flashes, size, target.frames.begin);
    }
    for (FrameIndex left = target.frames.count(); left > 0; --left) {
        const std::optional<media::Frame> frame = self.queue.pop();
        if (!frame) return;
        if (flashes) self.busy.time([&] { flashes->add(*frame); });
        self.busy.time([&] { target.sink->write(*frame); });
    }
    written = self.busy.time([&] { return target.sink->finish(); });
    if (flashes) std::ranges::copy(flashes->warnings(), std::back_inserter(written.warnings));
}

}  // namespace

Rendered render_frames(const gl::Context& context, graph::Graph graph, graph::ImageId picture,
                       const std::vector<Target>& targets, const LoopOptions& options) {
    const DeviceProfile profile = options.profile.value_or(DeviceProfile::of(context.device()));
    std::vector<graph::ImageId> results{picture};
    if (profile.draws_yuv && std::ranges::any_of(targets, &Target::takes_yuv420)) {
        results.push_back(add_yuv420(graph, picture));
    }

    const std::vector<FrameRange> ranges = wanted_ranges(targets);
    FrameIndex total = 0;
    for (const FrameRange& range : ranges) total += range.count();

    Rendered rendered{.written = std::vector<media::Written>(targets.size())};
    FrameScheduler scheduler(graph, results, options.fusing);
    Executor executor(context, graph, profile);
    Worker<CommandList> decoder(
        [&](auto& self) { decode(self, scheduler, ranges, graph.history_window(), options); });
    std::deque<Worker<media::Frame>> encoders;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        encoders.emplace_back([&, i](auto& self) {
            encode(self, targets[i], graph[picture].size, rendered.written[i]);
        });
    }

    const auto read_for = [&](const Target& target) {
        if (!target.takes_yuv420) return executor.read(0, PixelFormat::Rgba8);
        return profile.draws_yuv ? executor.read(1, PixelFormat::Gray8) : executor.read_as_yuv(0);
    };

    Stopwatch drawing;
    Stopwatch reading;
    std::deque<std::vector<Delivery>> in_flight;
    const auto deliver_until = [&](std::size_t frames_left) {
        for (; in_flight.size() > frames_left; in_flight.pop_front()) {
            for (const Delivery& delivery : in_flight.front()) {
                const ImagePtr image = reading.time([&] { return delivery.download->image(); });
                Worker<media::Frame>& encoder = encoders[delivery.target];
                const bool is_yuv = targets[delivery.target].takes_yuv420;
                if (!encoder.queue.push(is_yuv ? media::Frame{.yuv420 = image}
                                               : media::Frame{image})) {
                    encoder.join();
                }
            }
        }
    };

    FrameIndex done = 0;
    for (std::optional<CommandList> next = decoder.queue.pop(); next;) {
        stop_if_interrupted();
        drawing.time([&] { executor.run(*next); });
        const std::optional<FrameIndex> frame = next->frame;
        // Drawing uses every core and readback only one, so feed the other threads now.
        deliver_until(profile.frames_in_flight);
        next = decoder.queue.pop();
        if (!frame) continue;
        in_flight.emplace_back();
        for (std::size_t i = 0; i < targets.size(); ++i) {
            if (!targets[i].frames.contains(*frame)) continue;
            in_flight.back().push_back({i, reading.time([&] { return read_for(targets[i]); })});
        }
        if (options.on_progress) options.on_progress(++done, total);
    }

    decoder.join();
    deliver_until(0);
    rendered.timings = executor.timings();
    rendered.timings += {.decode = decoder.busy.seconds(),
                         .draw = drawing.seconds() + reading.seconds(),
                         .readback = reading.seconds()};
    for (Worker<media::Frame>& encoder : encoders) {
        encoder.join();
        rendered.timings.encode += encoder.busy.seconds();
    }
    stop_if_interrupted();
    return rendered;
}

}  // namespace retrofx::render
