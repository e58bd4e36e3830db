#include "effects/filters/signal/vhs_transport.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace retrofx::effects {
namespace {

using std::numbers::pi;

constexpr double kDriftRate = 0.8;
constexpr double kFlutterRate = 9;
constexpr int kBends = 4;
/// The head switch happens about six lines before the end of a field.
constexpr double kSwitchHeight = 0.02;
constexpr int kMaxDropoutsInFrame = 64;

enum class TapeRandom { Jitter, Hue, Switch, Dropout, Line, Start, Length, Tear, Snow, Jump, Band };

/// SmoothNoise curve indices. They follow the two that each bend uses.
enum Curve { Flagging = 2 * kBends, SwitchSkew, FaultSkew, FaultHeight };

template <typename... Keys>
double signed_hash(Seed seed, Keys... keys) {
    return 2 * unit_hash(seed, keys...) - 1;
}

double bell(double x) {
    return std::exp(-x * x);
}

}  // namespace

VhsTransport::VhsTransport(const Builder& builder, int lines, double roughness,
                           double magnification, Signal tape_speed)
    : line_count_(lines),
      roughness_(roughness),
      magnification_(magnification),
      tape_speed_(std::move(tape_speed)),
      seed_(builder.seed()),
      seconds_(builder.clock().running_seconds()),
      frame_seed_(builder.shader_seed(kFrameRate)),
      wobble_(builder.signal("wobble")),
      head_switching_(builder.signal("head_switching")),
      dropouts_(builder.signal("dropouts")),
      tracking_(builder.signal("tracking")),
      fault_seconds_(builder["length"].number()),
      faults_(builder["at"], builder.clock().moment_at(builder.clock().frames.begin),
              {.length = fault_seconds_,
               .every = builder["every"].has_value() ? builder["every"].number() : 0,
               .seed = seed_,
               .loop_seconds = builder.clock().loop_seconds}),
      drift_(builder.clock(), kDriftRate, hash_text(seed_, "drift")),
      flutter_(builder.clock(), kFlutterRate, hash_text(seed_, "flutter")) {}

ImageId VhsTransport::add_table(graph::Graph& graph) const {
    const graph::Feed::Reader reader = [*this](FrameIndex frame) { return table_at(frame); };
    return graph.add({.label = "vhs lines",
                      .size = {2, line_count_},
                      .alpha_mode = AlphaMode::Data,
                      .format = PixelFormat::RgbaFloat,
                      .work = graph::Feed{[reader] { return graph::Feed::Reader(reader); }, true}});
}

Signal VhsTransport::fault_severity(FrameRange frames) const {
    return Signal::animated([*this, frames](FrameIndex frame) {
        double worst = 0;
        if (!frames.contains(std::max<FrameIndex>(frame, 0))) return worst;
        for (const Schedule::Event& fault : faults_.under_way(seconds_.number_at(frame))) {
            worst = std::max(worst, severity_of(frame, fault));
        }
        return worst;
    });
}

double VhsTransport::severity_of(FrameIndex frame, const Schedule::Event& fault) const {
    return tracking_.number_at(frame) * std::sqrt(std::sin(pi * (fault.elapsed / fault_seconds_)));
}

ImagePtr VhsTransport::table_at(FrameIndex frame) const {
    const auto random = static_cast<Seed>(frame_seed_.number_at(frame));
    Lines lines(line_count_);
    add_wobble(frame, random, lines);
    add_head_switch(frame, random, lines);
    add_dropouts(frame, random, lines);
    add_noise_bars(frame, random, lines);
    for (const Schedule::Event& fault : faults_.under_way(seconds_.number_at(frame))) {
        add_tracking_fault(frame, random, fault, lines);
    }

    auto table = std::make_shared<Image>(Size{2, line_count_}, PixelFormat::RgbaFloat);
    for (int y = 0; y < line_count_; ++y) {
        const Line& line = lines[y];
        std::ranges::transform(
            std::array{line.right, line.down, line.hue_turns, std::min(line.color_loss, 1.0),
                       std::min(line.snow, 1.0), line.dropout_start, line.dropout_length, 0.0},
            table->row<float>(y), [](double each) { return static_cast<float>(each); });
    }
    return table;
}

/// Time-base error: slow bends from tape stretch, random jitter per line, and flagging at the top,
/// where the receiver is still recovering from the head switch.
void VhsTransport::add_wobble(FrameIndex frame, Seed random, Lines& lines) const {
    const double reach = 0.002 * roughness_ * wobble_.number_at(frame);
    std::array<Vec2, kBends> bends;
    for (int i = 0; i < kBends; ++i) {
        const SmoothNoise& noise = i < kBends / 2 ? drift_ : flutter_;
        bends[i] = Vec2{noise.at(frame, 2 * i), noise.at(frame, 2 * i + 1)} * (1.0 / (1 + i));
    }
    const double flagging = 2 * drift_.at(frame, Flagging) + flutter_.at(frame, Flagging);

    for (int y = 0; y < line_count_; ++y) {
        const double height = height_of(y);
        double bend = flagging * std::exp(-height / 0.05);
        for (int i = 0; i < kBends; ++i) {
            bend += dot(bends[i], rotated({1, 0}, 2 * pi * height * 0.6 * std::pow(2.3, i)));
        }
        lines[y].right +=
            magnification_ * reach * (bend + 0.5 * signed_hash(random, TapeRandom::Jitter, y));
        lines[y].hue_turns += 10 * reach * signed_hash(random, TapeRandom::Hue, y / 2);
    }
}

/// The next head starts out of sync, which shifts the last lines sideways.
void VhsTransport::add_head_switch(FrameIndex frame, Seed random, Lines& lines) const {
    const double amount = head_switching_.number_at(frame) * magnification_;
    const double skew = 1 + 0.25 * flutter_.at(frame, SwitchSkew);
    const double height = kSwitchHeight * std::sqrt(magnification_);
    for (int y = line_count_ - 1; y >= 0 && height_of(y) > 1 - height; --y) {
        const double fresh = (1 - height_of(y)) / height;
        const double rough = signed_hash(random, TapeRandom::Switch, y);
        lines[y].right += amount * (skew * (0.012 + 0.035 * fresh * fresh) + 0.005 * rough);
        lines[y].hue_turns += 0.15 * amount * rough;
        lines[y].color_loss += 0.6 * amount;
        lines[y].snow += 0.4 * amount * std::pow(fresh, 3);
    }
}

/// Specks on the tape lift the head for part of a line. Most are short.
void VhsTransport::add_dropouts(FrameIndex frame, Seed random, Lines& lines) const {
    const double expected = roughness_ * dropouts_.number_at(frame) / kFrameRate;
    for (int i = 0; i < kMaxDropoutsInFrame; ++i) {
        if (unit_hash(random, TapeRandom::Dropout, i) * kMaxDropoutsInFrame >= expected) continue;
        Line& line = lines[hash(random, TapeRandom::Line, i) % lines.size()];
        line.dropout_start = unit_hash(random, TapeRandom::Start, i);
        line.dropout_length = 0.012 + 0.16 * std::pow(unit_hash(random, TapeRandom::Length, i), 3);
    }
}

/// At any speed but its own, a head crosses tracks during each field. Every crossing is a bar of
/// noise, and the picture between two bars leans.
void VhsTransport::add_noise_bars(FrameIndex frame, Seed random, Lines& lines) const {
    const double speed = tape_speed_.number_at(frame);
    if (speed == 1) return;
    const bool is_paused = speed == 0;
    const double bars = is_paused ? 1 : std::abs(speed - 1) / 2 + 1;
    const double first = is_paused ? 0.86 + 0.004 * flutter_.at(frame, FaultHeight)
                                   : 0.5 * drift_.at(frame, FaultHeight);
    const double jump =
        is_paused ? std::round(signed_hash(random, TapeRandom::Jump)) / line_count_ : 0;

    for (int y = 0; y < line_count_; ++y) {
        const double from_bar = std::remainder((height_of(y) - first) * bars, 1.0);
        const double bar = bell(from_bar / bars / 0.017);
        Line& line = lines[y];
        line.right += 0.025 * bar * signed_hash(random, TapeRandom::Tear, y / 2);
        if (!is_paused)
            line.right += std::copysign(0.02, speed) * (from_bar - std::floor(from_bar) - 0.5);
        line.down += jump;
        line.color_loss += 1.2 * bar + (is_paused ? 0.1 : 0.35);
        line.snow += bar * (0.6 + unit_hash(random, TapeRandom::Snow, y));
    }
}

/// The heads drift off their tracks. Where they cross between two, a band turns to snow and loses
/// colour. The lines below are skewed until the receiver regains sync.
void VhsTransport::add_tracking_fault(FrameIndex frame, Seed random, const Schedule::Event& fault,
                                      Lines& lines) const {
    const double progress = fault.elapsed / fault_seconds_;
    const double severity = severity_of(frame, fault);
    if (!(severity > 0)) return;

    const double from = 0.7 + 0.25 * signed_hash(seed_, TapeRandom::Band, fault.number, 0);
    const double travel = 0.25 + 0.35 * unit_hash(seed_, TapeRandom::Band, fault.number, 1);
    const double centre = from - travel * progress + 0.015 * flutter_.at(frame, FaultHeight);
    const double half_height = 0.015 + 0.06 * severity;
    const double skew = 0.04 * severity * (1 + 0.7 * flutter_.at(frame, FaultSkew));
    const double jump = std::round(0.012 * line_count_ * severity *
                                   std::pow(signed_hash(random, TapeRandom::Jump), 3));

    for (int y = 0; y < line_count_; ++y) {
        const double below = (height_of(y) - centre) / half_height;
        const double band = bell(below);
        const double drag = below < 0 ? band : std::exp(-below / 1.5);
        const double tear = signed_hash(random, TapeRandom::Tear, y / 2);
        Line& line = lines[y];
        line.right += skew * drag + severity * tear * (0.02 * band + 0.001);
        line.down += jump / line_count_;
        line.hue_turns += severity * (0.12 * drag + 0.15 * tear * bell(below / 2));
        line.color_loss += severity * (1.3 * bell(below / 1.3) + 0.1);
        line.snow += std::sqrt(severity) * band * (0.3 + unit_hash(random, TapeRandom::Snow, y)) +
                     0.05 * severity;
    }
}

}  // namespace retrofx::effects
