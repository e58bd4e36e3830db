#pragma once

#include <vector>

#include "effects/effect.h"
#include "effects/ops/schedule.h"
#include "effects/ops/smooth_noise.h"

namespace retrofx::effects {

/// Models the per-line errors of a VHS transport: wobble, head switching, dropouts and tracking.
class VhsTransport {
public:
    /// Updates of the tape's noise per second.
    static constexpr double kFrameRate = 30;

    /// `roughness` scales the errors that are worse at slower tape speeds. `magnification`
    /// enlarges the smallest displacements, for a picture that is shown small. `tape_speed` is
    /// VhsDeck's.
    VhsTransport(const Builder& builder, int lines, double roughness, double magnification,
                 Signal tape_speed);

    /// Adds a table with one row per line: two pixels that hold Line's members in order.
    ImageId add_table(graph::Graph& graph) const;

    /// The severity of the worst tracking fault in each of `frames`, and 0 in all others.
    Signal fault_severity(FrameRange frames) const;

private:
    /// One line's errors. Lengths are fractions of the picture's size.
    struct Line {
        double right = 0;
        double down = 0;
        double hue_turns = 0;
        double color_loss = 0;
        double snow = 0;  ///< From 0 to 1, where 1 is pure noise.
        double dropout_start = 0;
        double dropout_length = 0;
    };
    using Lines = std::vector<Line>;

    double severity_of(FrameIndex frame, const Schedule::Event& fault) const;
    ImagePtr table_at(FrameIndex frame) const;
    void add_wobble(FrameIndex frame, Seed random, Lines& lines) const;
    void add_head_switch(FrameIndex frame, Seed random, Lines& lines) const;
    void add_dropouts(FrameIndex frame, Seed random, Lines& lines) const;
    void add_noise_bars(FrameIndex frame, Seed random, Lines& lines) const;
    void add_tracking_fault(FrameIndex frame, Seed random, const Schedule::Event& fault,
                            Lines& lines) const;

    /// A line's vertical position, from 0 at the top to 1.
    double height_of(int line) const { return (line + 0.5) / line_count_; }

    int line_count_;
    double roughness_;
    double magnification_;
    Signal tape_speed_;
    Seed seed_;
    Signal seconds_;
    Signal frame_seed_;
    Signal wobble_;
    Signal head_switching_;
    Signal dropouts_;
    Signal tracking_;
    double fault_seconds_;
    Schedule faults_;
    SmoothNoise drift_;
    SmoothNoise flutter_;
};

}  // namespace retrofx::effects
