#include "effects/chain/chain.h"

#include "effects/catalog.h"
#include "effects/chain/caption.h"
#include "effects/chain/chain_geometry.h"
#include "effects/chain/effect_list.h"
#include "effects/chain/source_views.h"
#include "effects/chain/trim.h"
#include "scene/fit.h"
#include "scene/size_rule.h"

namespace retrofx::effects {
namespace {

using param::Setting;

/// Crops the picture to the central cells that "fit" keeps.
Picture cropped(graph::Graph& graph, const Picture& picture, Size cells, Size shown) {
    const Size size = graph[picture.image].size;
    const Size kept = scaled(size, ratio(cells, picture.grid));
    return {place(graph, picture.image, kept, centred(size, kept)),
            cells,
            shown,
            picture.filter,
            picture.audio,
            picture.levels};
}

/// Centres the picture between transparent bars.
Picture padded(graph::Graph& graph, const Picture& picture, Size size) {
    if (picture.output == size) return picture;
    const ImageId shown = resample(graph, picture.image, picture.output, picture.filter);
    return {place(graph, shown, size, centred(picture.output, size)),
            scaled(picture.grid, ratio(size, picture.output)),
            size,
            picture.filter,
            picture.audio,
            picture.levels};
}

MeasureLevels levels_of(const std::shared_ptr<analysis::Analysis>& analysis) {
    return [analysis] {
        const analysis::Levels& levels = analysis->findings().levels;
        return Signal(Vec4{levels.black, levels.middle, levels.white, 0});
    };
}

}  // namespace

param::Table Chain::params() {
    const param::Table camera{
        param::point("position", std::nullopt,
                     "The world point at the picture's centre. By default the world's origin is "
                     "the picture's top left corner.")
            .in_pixels(param::Unit::World),
        param::number("zoom", {1, 0.001, 1000}, "Grid pixels per world pixel."),
    };
    return {
        param::source("source", "The input of the first effect.").required(),
        param::effects("effects", "The effects, applied in order."),
        SizeRule::spec(),
        param::object("camera", camera,
                      "The view that `vision`, `shapes` and a source with `\"fit\": \"world\"` "
                      "share."),
    };
}

Chain::Chain(const Setting& settings, const Canvas& inherited, Scene& scene)
    : Chain(&settings, settings["source"], inherited, scene) {}

Chain Chain::of_source(const Setting& source, const Canvas& canvas, Scene& scene) {
    return {nullptr, source, canvas, scene};
}

Chain::Chain(const Setting* settings, const Setting& source, const Canvas& inherited, Scene& scene)
    : settings_(settings),
      source_settings_(&source),
      has_size_(settings != nullptr && (*settings)["size"].has_value()) {
    const SizeRule rule = !has_size_ ? SizeRule()
                          : inherited.below
                              ? SizeRule::of_layer((*settings)["size"], *inherited.below)
                              : SizeRule::of((*settings)["size"]);
    canvas_ = rule.canvas(inherited);
    canvas_.below.reset();
    source_settings_ = &source.measured_in(canvas_.size, canvas_.world());
    source_ =
        find_in(source_catalog(), source.type)->open(*source_settings_, for_source(canvas_), scene);
    if (!source_.footage_speed) {
        const Setting* duration = settings != nullptr ? settings->find("duration") : nullptr;
        const bool has_duration = duration != nullptr && duration->has_value();
        source_ = trimmed(source_, *source_settings_, has_duration ? duration->number() : 0);
    }

    const Setting* region = settings != nullptr ? settings->find("region") : nullptr;
    camera_view_ = source_.grid;
    if (region != nullptr && region->is_given) {
        region_ = &region->measured_in(camera_view_);
        source_ = cut_to_region(source_, *region_);
    }
    if (source["fit"].text() == "world") {
        source_ = seen_by_camera(source_, canvas_);
        camera_view_ = source_.grid;
        region_ = nullptr;
    }

    shape_ = {source_.size, source_.grid, source_.has_true_grid};
    if (settings != nullptr) shape_ = shape_after((*settings)["effects"], shape_);
    size_ = rule.applied_to(shape_.size, shape_.grid);
    // An automatic size squares the cells. That changes the aspect ratio a little, and adds no
    // bars.
    fitted_size_ = rule.is_auto() ? size_ : shape_.size;
}

Canvas Chain::for_source(Canvas canvas) const {
    canvas.is_data |= settings_ != nullptr && reads_data((*settings_)["effects"]);
    return canvas;
}

Chain Chain::as_data() const {
    Chain chain = *this;
    chain.canvas_.is_data = true;
    return chain;
}

Size Chain::grid() const {
    const Fit fit = fit_source((*source_settings_)["fit"].text(), fitted_size_, shape_.grid, size_);
    return scaled(fit.cells, ratio(size_, fit.shown));
}

Camera Chain::camera(const Clock& clock) const {
    const Size view = scaled(camera_view_, source_.world_scale);
    Camera camera{.view = view, .position = to_vec2(view) * 0.5};
    if (settings_ == nullptr) return camera;
    const Setting& written = (*settings_)["camera"].measured_in(view);
    camera.zoom = clock.signal(written["zoom"].animated());
    camera.position =
        written["position"].has_value()
            ? clock.signal(written["position"].animated())
            : derive([view](double zoom) { return to_vec2(view) * (0.5 / zoom); }, camera.zoom);
    return camera;
}

Camera Chain::after_cutting(Camera camera, const Clock& clock, Size view) const {
    camera.view = scaled(view, source_.world_scale);
    if (region_ == nullptr) return camera;
    const Vec2 centred_corner = (to_vec2(camera_view_) - to_vec2(source_.grid)) * 0.5;
    camera.position = derive(
        [centred_corner, to_world = source_.world_scale](Vec2 centre, double zoom, double x,
                                                         double y) {
            return centre + (Vec2{x, y} - centred_corner) * to_world * (1 / zoom);
        },
        camera.position, camera.zoom, clock.signal(region_->items()[0].animated()),
        clock.signal(region_->items()[1].animated()));
    return camera;
}

Picture Chain::draw(Scene& scene, const Clock& clock, Seed seed, Size target, Size output) const {
    const Setting& source = *source_settings_;
    const ChainGeometry geometry = chain_geometry(
        {source["fit"].text(), {source_.size, source_.grid}, shape_, size_, fitted_size_}, target,
        output);

    Context context{scene, clock, canvas_, camera(clock), shape_.has_true_grid};
    context.canvas.fps = clock.fps;
    Context source_context = context;
    source_context.canvas = for_source(context.canvas);
    const Builder builder(source_context, find_in(source_catalog(), source.type)->entry.params,
                          source, hash_text(seed, "source"));
    const Drawn drawn = source_.draw(builder, geometry.source_output);
    Picture picture{drawn.image,
                    source_.grid,
                    geometry.source_output,
                    filter_of(source),
                    drawn.audio,
                    source_.analysis ? levels_of(source_.analysis) : drawn.levels};

    if (!geometry.crops_last)
        picture = cropped(scene.graph, picture, geometry.kept_cells, geometry.shown);
    if (settings_ != nullptr) {
        context.canvas.size = geometry.layer_canvas;
        context.canvas.is_set = true;
        context.camera = after_cutting(context.camera, clock, picture.grid);
        context.canvas.world_scale = ratio(context.camera.view, context.canvas.size);
        picture = apply_effects((*settings_)["effects"], picture, context, seed);
    }
    if (geometry.crops_last) {
        // An automatic `pixelate` may have picked another grid for this output size.
        const Size cells = scaled(geometry.kept_cells, ratio(picture.grid, shape_.grid));
        picture = cropped(scene.graph, picture, cells, geometry.shown);
    }
    picture = padded(scene.graph, picture, output);
    const Setting* caption = settings_ != nullptr ? settings_->find("caption") : nullptr;
    return caption != nullptr ? with_caption(*caption, picture, scene, clock) : picture;
}

}  // namespace retrofx::effects
