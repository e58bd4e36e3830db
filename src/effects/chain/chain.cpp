#include "effects/chain/chain.h"

#include <algorithm>
#include <span>

#include "effects/catalog.h"
#include "effects/chain/audio_setting.h"
#include "effects/chain/caption.h"
#include "effects/chain/effect_list.h"
#include "effects/chain/layout/aspect.h"
#include "effects/chain/layout/compare.h"
#include "effects/chain/layout/fitting.h"
#include "effects/chain/source_views.h"
#include "effects/chain/trim.h"
#include "effects/sources/text/subtitles.h"
#include "param/read_size.h"
#include "scene/fit.h"
#include "scene/size_rule.h"

namespace retrofx::effects {
namespace {

using param::Setting;

std::string fit_of(const Setting& source, bool has_aspect) {
    const Setting& fit = source["fit"];
    const Setting& focus = source["focus"];
    if (focus.is_given && fit.is_given && fit.text() != "cover") {
        focus.fail(R"(a "focus" needs "fit": "cover", or no "fit")");
    }
    if (focus.is_given) return "cover";
    return has_aspect && (!fit.is_given || fit.text() == "world") ? "blur" : fit.text();
}

Size transposed_if(bool transposes, Size size) {
    return transposes ? Size{size.height, size.width} : size;
}

FootageFacts facts_of(const std::shared_ptr<analysis::Analysis>& analysis) {
    const auto measure = [analysis] {
        const analysis::Levels& levels = analysis->findings().levels;
        return Signal(Vec4{levels.black, levels.middle, levels.white, 0});
    };
    return {{analysis}, measure};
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
    std::optional<Reshaping> reshaping = inherited.reshaping;
    if (const Setting* aspect = written("aspect"); aspect != nullptr && !reshaping) {
        reshaping = {read_aspect(aspect->custom())};
    }
    has_aspect_ = reshaping.has_value();
    canvas_ = rule.canvas(inherited.as_designed());
    canvas_.below.reset();
    canvas_.duration = written("duration") != nullptr ? written("duration")->number() : 0;
    if (reshaping) reshaping->designed = canvas_.size;
    if (reshaping && settings != nullptr && can_reflow(*settings)) {
        canvas_.size = reshaping->applied_to(canvas_.size);
        canvas_.is_reshaped = canvas_.size != reshaping->designed;
        open_source(reshaping, scene);
    } else {
        open_source(std::nullopt, scene);
    }
    fit_ = fit_of(source, has_aspect_);
    choose_size(rule, reshaping);
}

const Setting* Chain::written(std::string_view key) const {
    const Setting* setting = settings_ != nullptr ? settings_->find(key) : nullptr;
    return setting != nullptr && setting->has_value() ? setting : nullptr;
}

void Chain::open_source(const std::optional<Reshaping>& reshaping, Scene& scene) {
    const Setting& source = *source_settings_;
    source_settings_ = &source.measured_in(canvas_.size, canvas_.world());
    Canvas offered = for_source(canvas_);
    offered.reshaping = reshaping;
    source_ = find_in(source_catalog(), source.type)->open(*source_settings_, offered, scene);
    if (!source_.footage_speed) source_ = trimmed(source_, *source_settings_, canvas_.duration);

    const Setting* region = written("region");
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
}

void Chain::choose_size(const SizeRule& rule, const std::optional<Reshaping>& reshaping) {
    shape_ = {source_.size, source_.grid, source_.has_true_grid};
    if (settings_ != nullptr) shape_ = shape_after((*settings_)["effects"], shape_);

    // The rule was written for the old shape, so a source that was stood on end is turned back for
    // it.
    const auto is_tall = [](Size size) { return size.height > size.width; };
    const bool was_turned =
        canvas_.is_reshaped && reshaping && is_tall(shape_.size) != is_tall(reshaping->designed);
    designed_size_ = rule.applied_to(transposed_if(was_turned, shape_.size),
                                     transposed_if(was_turned, shape_.grid));
    size_ = reshaping ? reshaping->applied_to(designed_size_) : designed_size_;
    // An automatic size squares the cells. That changes the aspect ratio a little, and adds no
    // bars.
    fitted_size_ = rule.is_auto() ? transposed_if(was_turned, designed_size_) : shape_.size;
    if (size() != designed_size_)
        param::check_size(size().width, size().height, source_settings_->location);
}

std::string Chain::compare_mode() const {
    return written("compare") != nullptr ? written("compare")->text() : "none";
}

Size Chain::widened(Size size) const {
    return {compare_mode() == "side" ? 2 * size.width : size.width, size.height};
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
    const Fit fit = fit_source(fit_, fitted_size_, shape_.grid, size_);
    return widened(scaled(fit.cells, ratio(size_, fit.shown)));
}

Camera Chain::camera(const Clock& clock) const {
    const Size view = scaled(camera_view_, source_.world_scale);
    Camera camera{.view = view, .position = source_.world_corner + to_vec2(view) * 0.5};
    if (settings_ == nullptr) return camera;
    const Setting& written = (*settings_)["camera"].measured_in(view);
    camera.zoom = clock.signal(written["zoom"].animated());
    camera.position =
        written["position"].has_value()
            ? clock.signal(written["position"].animated())
            : derive([view, corner = source_.world_corner](
                         double zoom) { return corner + to_vec2(view) * (0.5 / zoom); },
                     camera.zoom);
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

Picture Chain::filled_out(const Builder& source, const Picture& picture, Size size) const {
    if (fit_ != "blur") return padded(source, picture, size);
    if (picture.output != size && !source["fit"].is_given) {
        source.scene().state({.key = "fit",
                              .value = "blur",
                              .message = "Filled the frame with a blurred copy of the picture",
                              .flag = R"(a source's "fit" or "focus")"});
    }
    return padded_with_blur(source, picture, size);
}

Picture Chain::finish(const Builder& source, Picture picture, const ChainGeometry& geometry,
                      Seed seed, Size output) const {
    if (settings_ == nullptr) return filled_out(source, picture, output);
    Context context = source.context();
    context.canvas.is_data = canvas_.is_data;
    context.canvas.size = geometry.layer_canvas;
    context.canvas.is_set = true;
    context.canvas.is_reshaped |= has_aspect_ && geometry.kept_cells != shape_.grid;
    context.canvas.kept_share =
        has_aspect_ && !geometry.crops_last ? ratio(geometry.kept_cells, shape_.grid) : Vec2{1, 1};
    context.camera = after_cutting(context.camera, context.clock, picture.grid);
    context.canvas.world_scale = ratio(context.camera.view, context.canvas.size);

    const Setting& effects = (*settings_)["effects"];
    const std::span all(effects.items());
    const bool has_room = has_aspect_ && geometry.shown != output &&
                          (!source_.takes_canvas || can_reflow(*settings_));
    const std::size_t titles = has_room ? count_last_titles(effects) : 0;
    picture = apply_effects(all.first(all.size() - titles), picture, context, seed);
    if (geometry.crops_last) {
        // An automatic `pixelate` may have picked another grid for this output size.
        const Size cells = scaled(geometry.kept_cells, ratio(picture.grid, shape_.grid));
        picture = cropped_to_cells(source, picture, cells, geometry.shown);
    }

    context.canvas.size = size_;
    context.canvas.is_reshaped = true;
    return apply_effects(all.last(titles), filled_out(source, picture, output), context, seed);
}

Picture Chain::draw(Scene& scene, const Clock& clock, Seed seed, Size target, Size output) const {
    const Setting& source = *source_settings_;
    const auto own_part = [&](Size size) {
        return Size{compare_mode() == "side" ? (size.width + 1) / 2 : size.width, size.height};
    };
    // Layers keep the canvas that they were designed on, unless it is cropped or laid out again.
    const Size canvas_size = fit_ == "cover" || canvas_.is_reshaped ? size_ : designed_size_;
    const ChainGeometry geometry =
        chain_geometry({fit_, {source_.size, source_.grid}, shape_, canvas_size, fitted_size_},
                       own_part(target), own_part(output));

    Context context{scene, clock, for_source(canvas_), camera(clock), shape_.has_true_grid};
    context.canvas.fps = clock.fps;
    if (settings_ != nullptr) narrow_to_zoom(context.canvas, (*settings_)["effects"], clock);
    const Builder builder(context, find_in(source_catalog(), source.type)->entry.params, source,
                          hash_text(seed, "source"));
    const Drawn drawn = source_.draw(builder, geometry.source_output);
    Picture input{drawn.image,
                  source_.grid,
                  geometry.source_output,
                  filter_of(source),
                  drawn.audio,
                  source_.analysis ? facts_of(source_.analysis) : drawn.footage};
    if (!geometry.crops_last)
        input = cropped_to_cells(builder, input, geometry.kept_cells, geometry.shown);
    if (const Setting* audio = written("audio")) {
        const AudioPlacement placement{
            .lead = canvas_.lead_seconds,
            .end = std::min(seconds_at(clock.frames.end, clock.fps), clock.start + clock.duration)};
        input.audio =
            media::mixed({input.audio, read_audio(*audio, TrackInsert::BeforeEffects, input.audio,
                                                  clock, placement, scene.warnings)});
    }

    Picture picture = finish(builder, input, geometry, seed, own_part(output));
    if (compare_mode() != "none") {
        for (const Setting& effect : (*settings_)["effects"].items()) {
            if (effect.type == "crop") input = apply_effects({&effect, 1}, input, context, seed);
        }
        input.output = fit_source("contain", input.output, input.grid, geometry.shown).shown;
        picture = compared(builder, compare_mode(), filled_out(builder, input, picture.output),
                           picture, output);
    }
    const Setting* caption = written("caption");
    if (const Setting* subtitles = written("subtitles")) {
        const bool has_caption = caption != nullptr && !caption->text().empty();
        picture = with_subtitles(*subtitles, picture, scene, clock, has_caption);
    }
    return caption != nullptr ? with_caption(*caption, picture, scene, clock) : picture;
}

}  // namespace retrofx::effects
