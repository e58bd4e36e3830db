#include "text/terminal/emulator.h"

#include <algorithm>
#include <new>

#include <fmt/core.h>
#include <vterm.h>

#include "base/strings.h"
#include "text/terminal/unicode.h"

namespace retrofx::text {
namespace {

constexpr std::uint32_t kRestOfWideCharacter = 0xffffffff;

int note_property(VTermProp property, VTermValue* value, void* shows_cursor) {
    if (property == VTERM_PROP_CURSORVISIBLE) {
        *static_cast<bool*>(shows_cursor) = value->boolean != 0;
    }
    return 1;
}

constexpr VTermScreenCallbacks kCallbacks{.settermprop = note_property};

Ink ink_of(const VTermColor& color) {
    if (VTERM_COLOR_IS_DEFAULT_FG(&color)) return {Ink::Kind::Foreground};
    if (VTERM_COLOR_IS_DEFAULT_BG(&color)) return {Ink::Kind::Background};
    if (VTERM_COLOR_IS_INDEXED(&color)) return {Ink::Kind::Indexed, {color.indexed.idx}};
    return {Ink::Kind::Rgb, {color.rgb.red, color.rgb.green, color.rgb.blue}};
}

Cell cell_of(const VTermScreenCell& cell) {
    if (cell.chars[0] == kRestOfWideCharacter) return {.width = 0};
    char32_t code = cell.chars[0] == 0 ? U' ' : cell.chars[0];
    for (int i = 1; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[0] != 0 && cell.chars[i] != 0; ++i) {
        code = composed(code, cell.chars[i]);
    }
    return {.code = code,
            .width = cell.width == 2 ? 2 : 1,
            .ink = ink_of(cell.fg),
            .paper = ink_of(cell.bg),
            .bold = cell.attrs.bold != 0,
            .dim = cell.attrs.font == kDimFont,
            .underline = cell.attrs.underline != 0,
            .strike = cell.attrs.strike != 0,
            .blink = cell.attrs.blink != 0,
            .reverse = cell.attrs.reverse != 0};
}

}  // namespace

Emulator::Emulator(Size size) : terminal_(vterm_new(size.height, size.width), vterm_free) {
    if (!terminal_) throw std::bad_alloc();
    vterm_set_utf8(terminal_.get(), 1);
    // Nobody is there to read its answers to queries.
    vterm_output_set_callback(
        terminal_.get(), [](const char*, std::size_t, void*) {}, nullptr);
    VTermScreen* screen = vterm_obtain_screen(terminal_.get());
    vterm_screen_set_callbacks(screen, &kCallbacks, &shows_cursor_);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

void Emulator::write(std::string_view bytes) {
    // libvterm decodes a write into a buffer of fixed size, or onto the stack.
    constexpr std::size_t kPieceBytes = 512;
    const std::string filtered = filter_(bytes);
    for (std::size_t start = 0, end = 0; start < filtered.size(); start = end) {
        end = std::min(start + kPieceBytes, filtered.size());
        for (int more = 0; more < 3 && is_utf8_continuation(filtered[end]); ++more) ++end;
        vterm_input_write(terminal_.get(), filtered.data() + start, end - start);
    }
}

void Emulator::resize(Size size) {
    // libvterm 0.1 leaves the margins and the cursor outside a smaller screen. These go round the
    // filter, which may be in the middle of a sequence.
    const auto send = [&](std::string_view bytes) {
        vterm_input_write(terminal_.get(), bytes.data(), bytes.size());
    };
    const Offset place = cursor();
    send(fmt::format("\x1b[r\x1b[?69h\x1b[s\x1b[?69l\x1b[{};{}H", place.y + 1, place.x + 1));
    vterm_set_size(terminal_.get(), size.height, size.width);
    send(kBoundCursor);
}

Offset Emulator::cursor() const {
    VTermPos position{};
    vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &position);
    return {position.col, position.row};
}

Screen Emulator::screen() const {
    Size size;
    vterm_get_size(terminal_.get(), &size.height, &size.width);
    Screen screen(size);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            VTermScreenCell cell{};
            vterm_screen_get_cell(vterm_obtain_screen(terminal_.get()), {row, column}, &cell);
            screen.at(column, row) = cell_of(cell);
        }
    }
    if (shows_cursor_) screen.cursor = cursor();
    return screen;
}

}  // namespace retrofx::text
