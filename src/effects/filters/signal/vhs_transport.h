#pragma once

#include <vector>

#include "effects/effect.h"
#include "effects/ops/schedule.h"
#include "effects/ops/smooth_noise.h"

namespace retrofx::effects {

/// What the moving tape and the spinning heads do to each line of a frame.
class VhsTransport {
public:
    /// How often a second the tape's noise is new.
    static constexpr double kFrameRate = 30;

    /// `roughness` scales what a slower tape makes worse.
    VhsTransport(const Builder& builder, int lines, double roughness);

    /// A row for each line, of two pixels with Line's members in their order.
    ImageId add_table(graph::Graph& graph) const;

private:
    /// Lengths are shares of the picture.
    struct Line {
        double right = 0;
        double down = 0;
        double hue_turns = 0;
        double color_loss = 0;
        double snow = 0;  ///< From 0 to 1, where nothing is read but noise.
        double dropout_start = 0;
        double dropout_length = 0;
    };
    using Lines = std::vector<Line>;

    ImagePtr table_at(FrameIndex frame) const;
    void add_wobble(FrameIndex frame, Seed random, Lines& lines) const;
    void add_head_switch(FrameIndex frame, Seed random, Lines& lines) const;
    void add_dropouts(FrameIndex frame, Seed random, Lines& lines) const;
    void add_tracking_fault(FrameIndex frame, Seed random, const Schedule::Event& fault,
                            Lines& lines) const;

    /// From 0 at the top to 1.
    double height_of(int line) const { return (line + 0.5) / line_count_; }

    int line_count_;
    double roughness_;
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
