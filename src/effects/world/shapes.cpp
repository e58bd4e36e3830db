#include "effects/world/occluders.h"
#include "effects/world/shape_painter.h"
#include "effects/world/sprite_atlas.h"

namespace retrofx::effects {
namespace {

using param::Setting;

using Paint = std::function<void(ShapePainter&, FrameIndex)>;

/// A shape's colour, with the width and softness of its strokes.
struct AnimatedInk {
    Signal color;
    Signal width;
    Signal softness;

    Ink at(FrameIndex frame) const {
        return {color.at(frame), width.number_at(frame), softness.number_at(frame)};
    }
};

bool depends_on_time(const Setting& setting) {
    if (const auto* animated = std::get_if<param::Animated>(&setting.data)) {
        return animated->depends() == param::Depends::OnTime;
    }
    const auto* children = std::get_if<Setting::Children>(&setting.data);
    return children != nullptr && std::ranges::any_of(*children, depends_on_time);
}

AnimatedInk ink_of(const Builder& builder, const Setting& shape, const char* color,
                   const char* width) {
    const auto signal = [&](const char* key) {
        const Setting* setting = shape.find(key);
        return setting != nullptr && setting->has_value() ? builder.signal(*setting) : Signal();
    };
    return {signal(color), signal(width), signal("softness")};
}

Paint paint_of(const Builder& builder, const Setting& shape, const SpriteAtlas& atlas) {
    const AnimatedInk ink = ink_of(builder, shape, "color", "width");
    const AnimatedInk edge = ink_of(builder, shape, "outline_color", "outline");
    if (shape.type == "occluders") {
        return [=, occluders = Occluders(builder, shape["occluders"])](ShapePainter& painter,
                                                                       FrameIndex frame) {
            const Ink inside = ink.at(frame);
            const Ink border = edge.at(frame);
            // Without an outline, a wall still has to show.
            const Ink wall = border.width > 0 ? border : Ink{inside.color, 1};
            occluders.visit(
                frame,
                [shown = painter.reach_of(wall)](const geom::Box& box) { return box.meets(shown); },
                [&](const geom::Outline& outline) {
                    painter.fill(outline, inside);
                    if (outline.is_closed && outline.is_part) return;
                    painter.stroke(outline, outline.is_closed || outline.is_part ? border : wall);
                });
        };
    }

    const AnimatedPlacement placement(builder, shape);
    if (shape.type == "sprite") {
        return [=, image = atlas.image, texels = atlas.texels.at(shape["path"].text())](
                   ShapePainter& painter, FrameIndex frame) {
            painter.sprite(*image, texels, placement.at(frame), ink.at(frame));
        };
    }
    if (shape.type == "circle") {
        return
            [=, radius = builder.signal(shape["radius"])](ShapePainter& painter, FrameIndex frame) {
                const geom::Placement place = placement.at(frame);
                painter.disc(place.position, radius.number_at(frame) * place.scale, ink.at(frame));
                painter.ring(place.position, radius.number_at(frame) * place.scale, edge.at(frame));
            };
    }
    const AnimatedOutline points(builder, shape["points"], shape.type == "polygon", placement);
    return [=](ShapePainter& painter, FrameIndex frame) {
        const geom::Outline outline = points.at(frame);
        painter.fill(outline, ink.at(frame));
        painter.stroke(outline, (outline.is_closed ? edge : ink).at(frame));
    };
}

ImageId draw(const Builder& builder, Size size) {
    const Setting::Children& shapes = builder["shapes"].items();
    std::vector<const Setting*> sprites;
    for (const Setting& shape : shapes) {
        if (shape.type == "sprite") sprites.push_back(&shape["path"]);
    }
    const SpriteAtlas atlas(sprites);
    std::vector<Paint> paints;
    paints.reserve(shapes.size());
    for (const Setting& shape : shapes) paints.push_back(paint_of(builder, shape, atlas));

    const auto paint_all = [paints = std::move(paints), camera = builder.camera(),
                            size](FrameIndex frame) {
        ShapePainter painter(view_of(camera, size, frame));
        for (const Paint& paint : paints) paint(painter, frame);
        return std::move(painter).take();
    };
    const bool is_animated = builder.camera().is_animated() || depends_on_time(builder["shapes"]);
    return over_background(builder, size, painted_feed(paint_all, is_animated));
}

Source open_shapes(const Setting&, const Canvas& canvas, Scene&) {
    return Source::on_canvas(canvas, draw);
}

param::Table kinds_of_shape() {
    const auto length = [](const char* name, double initial, const char* help) {
        return param::number(name, {initial, 0, param::kFar}, help).in_pixels(param::Unit::World);
    };
    const param::Spec softness =
        length("softness", 0,
               "The fade width of round edges and strokes, in world pixels. Use it for a glow.");
    const param::Table filled{
        param::color("color", "white", "The fill colour."),
        length("outline", 0, "The outline's width, in world pixels."),
        param::color("outline_color", "white", "The outline's colour."),
        softness,
    };
    const param::Table placed = AnimatedPlacement::params();
    const param::Table polygon{
        AnimatedOutline::points_spec("points", true, "The vertices, in world pixels.").required()};
    const param::Table circle{length("radius", 10, "The radius, in world pixels.")};
    const param::Table line{
        AnimatedOutline::points_spec("points", false, "The line's points, in order.").required(),
        param::color("color", "white", "The line's colour."),
        length("width", 1, "The line's width, in world pixels."), softness};
    const param::Table sprite{
        param::path("path", "A still image file, centred on `position`.").required(),
        param::color("color", "white", "A tint that multiplies the image's colours.")};
    const param::Table occluders{
        Occluders::spec("The occluders, in the same form as for `vision`.").required()};
    return {
        param::object("polygon", polygon + filled + placed,
                      "A polygon, which may be concave or self-intersecting."),
        param::object("circle", circle + filled + placed, "A disc, a ring or a glow."),
        param::object("line", line + placed, "An open line with round ends."),
        param::object("sprite", sprite + placed,
                      "An image, drawn at one world pixel per image pixel."),
        param::object("occluders", occluders + filled,
                      "The polygons, walls or Tiled map of a level."),
    };
}

}  // namespace

SourceSpec shapes_source() {
    return {
        {.name = "shapes",
         .summary = "Polygons, circles, lines and sprites in a 2D world.",
         .details = "Points and lengths are in world pixels, seen through the chain's `camera`. "
                    "`scale` does not change line widths.",
         .example = R"json({"type": "shapes", "background": "#123", "shapes": [
             {"type": "polygon", "points": [[12, 0], [-8, 8], [-4, 0], [-8, -8]],
              "position": [20, 18], "rotation": "90 * t", "color": "teal", "outline": 1},
             {"type": "circle", "position": [40, 10], "radius": 4, "color": "gold"}]})json",
         .params = {param::list("shapes", param::tagged("shape", kinds_of_shape(), ""),
                                "The shapes, from back to front."),
                    param::color("background", "#0000", "The background colour.")}},
        open_shapes,
    };
}

}  // namespace retrofx::effects
