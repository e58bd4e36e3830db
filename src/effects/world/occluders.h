#pragma once

// Shared by `vision`, `shapes` and `map`: a world's outlines, and the camera's view of them.

#include <memory>
#include <vector>

#include "effects/effect.h"
#include "geom/world.h"
#include "tiled/walls.h"

namespace retrofx::effects {

tiled::Map read_map(const param::Setting& path, const param::Setting::Children& layers,
                    tiled::Purpose purpose, Scene& scene);

/// What the camera shows in an image of `size`.
geom::View view_of(const Camera& camera, Size size, FrameIndex frame);

struct AnimatedPlacement {
    /// "position", "rotation" and "scale".
    static param::Table params();

    AnimatedPlacement(const Builder& builder, const param::Setting& owner);

    bool is_animated() const {
        return position.is_animated() || degrees.is_animated() || scale.is_animated();
    }
    geom::Placement at(FrameIndex frame) const {
        return {position.point_at(frame), degrees.number_at(frame), scale.number_at(frame)};
    }

    Signal position;
    Signal degrees;
    Signal scale;
};

class AnimatedOutline {
public:
    static param::Spec points_spec(std::string name, bool is_closed, std::string help);

    AnimatedOutline(const Builder& builder, const param::Setting& points, bool is_closed,
                    AnimatedPlacement placement);

    bool is_animated() const;
    geom::Outline at(FrameIndex frame) const;

private:
    std::vector<Signal> points_;
    bool is_closed_;
    AnimatedPlacement placement_;
};

/// The "occluders" setting. Static occluders are spatially indexed once.
class Occluders {
public:
    static param::Spec spec(std::string help);

    Occluders(const Builder& builder, const param::Setting& setting);

    bool is_animated() const { return !animated_.empty(); }

    /// Calls `visit` for each outline whose bounds pass the test. A merged area comes before its
    /// border.
    void visit(FrameIndex frame, const geom::BoxTree::Test& test,
               const std::function<void(const geom::Outline&)>& visit) const;

    std::vector<geom::Edge> edges(FrameIndex frame, const geom::BoxTree::Test& test) const;

private:
    void read(const Builder& builder, const param::Setting& setting,
              std::vector<geom::Outline>& still);
    void add_map(std::shared_ptr<tiled::Walls> walls, std::vector<geom::Outline>& still);
    std::vector<const geom::World*> worlds(const geom::BoxTree::Test& test) const;

    std::shared_ptr<const geom::World> still_;
    std::vector<std::shared_ptr<const tiled::Walls>> maps_;
    std::vector<AnimatedOutline> animated_;
};

}  // namespace retrofx::effects
