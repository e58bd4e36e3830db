#include <set>

#include <fmt/core.h>

#include "effects/effect.h"
#include "effects/ops/audio_control.h"
#include "effects/ops/font_setting.h"
#include "effects/sources/text/terminal_audio.h"
#include "json/parse.h"
#include "media/read/text_kind.h"
#include "param/reader.h"
#include "text/characters.h"
#include "text/terminal/box_drawing.h"
#include "text/terminal/cast.h"
#include "text/terminal/screen_rasterizer.h"
#include "text/terminal/script.h"
#include "text/terminal/unicode.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr Size kScriptCells{48, 14};
constexpr Size kLargestPicture{7680, 4320};
constexpr double kSteadyCursorSeconds = 0.3;
constexpr int kScriptDimOpacity = 140;

constexpr const char* kPalette = R"(["#1b1f24", "#f0524f", "#3fd97f", "#f2b632", "#4a8cf7",
    "#c678dd", "#35c6d6", "#c5cbd3", "#5f6873", "#ff8580", "#8af5b0", "#ffdc73", "#85b5ff",
    "#e5a6f7", "#86ecf5", "#ffffff"])";

/// The terminal's state that is the same in every frame.
struct Show {
    std::function<text::Recording(Seed)> record;
    text::RecordedTheme theme;
    text::Typefaces typefaces;
    text::Page page;
    double font_px = 0;
};

Size cells_of(const Setting& settings, Size fallback) {
    return {settings["cols"].has_value() ? settings["cols"].integer() : fallback.width,
            settings["rows"].has_value() ? settings["rows"].integer() : fallback.height};
}

text::Dialogue read_dialogue(const Setting& dialogue) {
    if (dialogue.kind != param::Kind::Path) return text::Dialogue(dialogue);
    return dialogue.location.blame([&] {
        param::Scope no_vars;
        return text::Dialogue(param::Reader().read_object(
            text::Dialogue::params(), "dialogue", json::parse_file(dialogue.path()), no_vars));
    });
}

text::Recording open_script(const Setting& settings, Scene& scene, Show& show) {
    if (const Setting& limit = settings["idle_time_limit"]; limit.is_given) {
        scene.warnings.push_back(limit.location.prefix("idle_time_limit shortens only a cast"));
    }
    const Size cells = cells_of(settings, kScriptCells);
    text::Dialogue dialogue = read_dialogue(settings["dialogue"]);
    show.record = [settings, cells, dialogue](Seed seed) {
        text::Dialogue fresh = dialogue;
        return text::record_script(settings, cells, fresh, seed);
    };

    text::Recording recording = text::record_script(settings, cells, dialogue, 0);
    std::set<std::string> listed(scene.unanswered.begin(), scene.unanswered.end());
    for (const std::string& question : dialogue.unanswered()) {
        if (listed.insert(question).second) scene.unanswered.push_back(question);
    }
    return recording;
}

text::Recording open_cast(const Setting& settings, Scene&, Show& show) {
    for (const char* key :
         {"script", "dialogue", "prompt", "wrap", "print_speed", "typing_speed"}) {
        if (settings[key].is_given)
            settings[key].fail(quote(key) + R"( cannot be used with "cast")");
    }
    const Setting& cast = settings["cast"];
    const Setting& limit = settings["idle_time_limit"];
    text::Recording recording = cast.location.blame([&] {
        return text::open_cast(cast.path(),
                               limit.has_value() ? std::optional(limit.number()) : std::nullopt);
    });
    show.record = [recording](Seed) { return recording; };
    return recording;
}

/// Returns each distinct cell that the font must draw, one per line.
std::u32string characters_from_font(const text::Recording& recording) {
    std::set<std::string, std::less<>> cells;
    const text::EventStream stream = recording.open();
    while (const std::optional<text::Event> event = stream()) {
        for (const text::Token& token : text::tokens_of(event->bytes)) {
            if (token.width > 0 && !cells.contains(token.bytes)) cells.emplace(token.bytes);
        }
    }
    std::u32string lines;
    for (const std::string& cell : cells) {
        const std::u32string characters = text::characters_of(cell);
        if (!text::is_box_character(characters.front())) lines += characters + U'\n';
    }
    return lines;
}

/// Opens the font at "font_size", or smaller if the picture would be too large.
std::shared_ptr<text::Font> lay_out(const Setting& settings, Size cells, Scene& scene, Show& show) {
    const Setting& font_size = settings["font_size"];
    for (show.font_px = font_size.number();; show.font_px /= 2) {
        auto font = settings["font"].location.blame(
            [&] { return std::make_shared<text::Font>(show.typefaces[0], show.font_px); });
        const Size cell =
            larger({font->metrics().cell_width_px, font->metrics().line_height_px}, {1, 1});
        const Vec2 padding = to_vec2(cell) * settings["padding"].number();
        show.page = {
            cells,
            cell,
            {static_cast<int>(std::lround(padding.x)), static_cast<int>(std::lround(padding.y))}};
        if (larger(show.page.size_px(), kLargestPicture) != kLargestPicture) {
            if (show.font_px > 4) continue;
            settings["font"].fail("this font is too large for so many cells");
        }
        if (show.font_px < font_size.number()) {
            scene.warnings.push_back(font_size.location.prefix(
                fmt::format("font_size is lowered to {}, to keep the screen within {}",
                            show.font_px, to_string(kLargestPicture))));
        }
        return font;
    }
}

struct Colors {
    Signal foreground;
    Signal background;
    std::vector<Signal> palette;
};

/// The preset's own colours come first, then the recording's, and then the defaults.
Colors colors_of(const Builder& builder, const text::RecordedTheme& recorded) {
    const auto pick = [&](const char* key, const std::optional<Vec4>& color) {
        return color && !builder[key].is_given ? Signal(*color) : builder.signal(key);
    };
    Colors colors{pick("color", recorded.foreground),
                  pick("background", recorded.background),
                  {recorded.palette.begin(), recorded.palette.end()}};
    if (builder["palette"].is_given || colors.palette.empty()) {
        colors.palette.clear();
        for (const Setting& color : builder["palette"].items()) {
            colors.palette.push_back(builder.signal(color));
        }
    }
    return colors;
}

std::function<text::Theme(FrameIndex)> theme_of(const Builder& builder, const Colors& colors) {
    const std::string& name = builder["cursor"].text();
    const text::CursorShape cursor = name == "block"       ? text::CursorShape::Block
                                     : name == "underline" ? text::CursorShape::Underline
                                     : name == "bar"       ? text::CursorShape::Bar
                                                           : text::CursorShape::None;
    return [=, is_script = !builder["cast"].has_value()](FrameIndex frame) {
        text::Theme theme{
            colors.foreground.at(frame), colors.background.at(frame), {}, cursor, is_script};
        if (is_script) theme.dim_opacity = kScriptDimOpacity;
        for (std::size_t i = 0; i < theme.palette.size(); ++i) {
            theme.palette[i] = colors.palette[i % colors.palette.size()].at(frame);
        }
        return theme;
    };
}

AlphaMode alpha_mode_of(const Colors& colors) {
    AlphaMode alpha_mode =
        combined(alpha_mode_of_color(colors.foreground), alpha_mode_of_color(colors.background));
    for (const Signal& color : colors.palette)
        alpha_mode = combined(alpha_mode, alpha_mode_of_color(color));
    return alpha_mode;
}

ImageId draw(const Builder& builder, const Show& show) {
    const Colors colors = colors_of(builder, show.theme);
    const auto open = [show, seed = builder.seed(), theme = theme_of(builder, colors),
                       clock = builder.clock(), speed = builder["speed"].number(),
                       blinks = builder.clock().cycles(builder.signal("blink"))] {
        const auto player = std::make_shared<text::Player>(show.record(seed));
        const auto painter =
            std::make_shared<text::ScreenRasterizer>(show.typefaces, show.font_px, show.page);
        return graph::Feed::Reader([=](FrameIndex frame) {
            const double now = clock.seconds_at(frame);
            text::Screen screen = player->screen_at(now * speed);
            const double cycles = blinks.number_at(frame) + kTimeSlack;
            const bool is_lit = cycles - std::floor(cycles) < 0.5;
            // The cursor does not blink while the screen is changing.
            const double changed = player->last_change() / speed;
            const bool is_busy = changed > 0 && now - changed < kSteadyCursorSeconds;
            if (!is_lit && !is_busy) screen.cursor.reset();
            return painter->paint(std::move(screen), theme(frame), is_lit);
        });
    };
    return builder.graph().add({.label = "terminal",
                                .size = show.page.size_px(),
                                .alpha_mode = alpha_mode_of(colors),
                                .work = graph::Feed{.open = open, .is_animated = true}});
}

Source open_terminal(const Setting& settings, const Canvas&, Scene& scene) {
    const Setting& palette = settings["palette"];
    if (palette.items().size() != 8 && palette.items().size() != 16) {
        palette.fail(fmt::format("a palette has 8 or 16 colours, not {}", palette.items().size()));
    }

    Show show{.typefaces = text::styles_of(open_typeface(settings["font"]))};
    const bool is_cast = settings["cast"].has_value();
    const text::Recording recording = (is_cast ? open_cast : open_script)(settings, scene, show);
    show.theme = recording.theme;
    const auto font = lay_out(settings, cells_of(settings, recording.largest), scene, show);
    check_glyphs(*font, characters_from_font(recording),
                 settings[is_cast ? "cast" : "script"].location, scene);

    const double speed = settings["speed"].number();
    return {.size = show.page.size_px(),
            .grid = show.page.size_px(),
            .seconds = std::max(recording.seconds / speed,
                                recording.last_change / speed + settings["hold"].number()),
            .draw = [show, speed](const Builder& builder, Size) {
                Drawn drawn(draw(builder, show));
                if (builder.signal("volume").is_always(0)) return drawn;
                drawn.audio = terminal_audio(show.record(builder.seed()), speed, builder);
                return drawn;
            }};
}

param::Table screen_params() {
    const auto count = [](const char* name, int min, int max, int fallback) {
        return param::integer(
                   name, {std::nullopt, static_cast<double>(min), static_cast<double>(max)},
                   fmt::format(
                       "The size, in character cells. The default is {}, or the cast's own.",
                       fallback))
            .constant();
    };
    return {
        count("cols", text::kSmallestScreen.width, text::kLargestScreen.width, kScriptCells.width),
        count("rows", text::kSmallestScreen.height, text::kLargestScreen.height,
              kScriptCells.height),
        param::number("padding", {2, 0, 20},
                      "Empty cells on each side, which `curvature` can crop without losing text.")
            .constant(),
        font_spec(),
        param::number("font_size", {16, 4, 256}, "The height of a cell, in pixels.")
            .in_pixels()
            .constant(),
        param::color("color", "#5cf29a",
                     "The default text colour. If it is not set, a cast's theme applies."),
        param::color("background", "#04100a",
                     "The background colour, which may be transparent. If it is not set, a cast's "
                     "theme applies."),
        param::list("palette", param::color("", nullptr, ""),
                    "The 8 ANSI colours, from black to white, and then their 8 bright forms. "
                    "A cast's theme replaces the default.")
            .defaults_to(kPalette),
        param::choice("cursor", {"block", "underline", "bar", "none"}, "The cursor's shape."),
        param::number("blink", {1.5, 0, 30}, "Blinks per second; 0 holds the cursor steady."),
    };
}

param::Table playing_params() {
    return {
        param::one_of("dialogue",
                      {param::object("", text::Dialogue::params(), ""), param::path("", "")},
                      "The keyword dictionary that answers `ask`, or a JSON file that holds it.")
            .defaults_to("{}"),
        param::path("cast", "An asciinema recording, of version 1, 2 or 3, in place of a script."),
        param::number(
            "idle_time_limit", {.min = 0.001, .max = 1e6},
            "The maximum pause in a cast, in seconds. The default comes from the cast's header.")
            .constant(),
        param::number("speed", {1, 0.01, 100}, "The playback speed; 2 is twice as fast.")
            .constant(),
        param::number("hold", {1, 0, 3600},
                      "The minimum time from the last change to the end, in seconds.")
            .constant(),
        sound_volume_param(
            "key clicks, of blips under printed text, and of a beep for each `\\u0007`"),
    };
}

}  // namespace

SourceSpec terminal_source() {
    return {
        .entry =
            {.name = "terminal",
             .summary = "A text screen that plays a script or an asciinema recording.",
             .details =
                 "The size comes from the rows and columns, and the duration from the script or "
                 "recording. No shell is run.",
             .example = R"({"type": "terminal", "cols": 32, "rows": 6,
             "script": [{"print": "LINK ESTABLISHED\n"}, {"ask": "Where is the key?"}],
             "dialogue": {"entries": [{"all": ["where", "key"], "reply": "DECK 4."}]}})",
             .params = screen_params() + text::script_params() + playing_params()},
        .open = open_terminal,
        .claims_path =
            [](const std::filesystem::path& path) {
                return media::text_kind(path) == media::TextKind::Cast;
            },
        .path_key = "cast",
        .kept_keys = {"color", "background", "font", "font_size", "padding", "cursor", "blink",
                      "volume"},
    };
}

}  // namespace retrofx::effects
