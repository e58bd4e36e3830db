#include "effects/color_tables/palette.h"

namespace retrofx::effects {
namespace {

/// Every combination of these red, green and blue levels.
std::vector<Rgb> cube(const std::vector<unsigned>& levels) {
    std::vector<Rgb> colors;
    for (const unsigned red : levels) {
        for (const unsigned green : levels) {
            for (const unsigned blue : levels) colors.push_back(pack_rgb(red, green, blue));
        }
    }
    return colors;
}

std::vector<Rgb> operator+(std::vector<Rgb> first, const std::vector<Rgb>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

NamedPalette colors(const char* name, std::vector<Rgb> list) {
    return {name, {std::move(list), false}};
}

NamedPalette ramp(const char* name, std::vector<Rgb> list) {
    return {name, {std::move(list), true}};
}

}  // namespace

// Machines with composite output have no exact RGB values, so the customary ones are used.
const std::vector<NamedPalette>& builtin_palettes() {
    static const std::vector<NamedPalette> palettes{
        colors("apple2",
               {0x000000, 0x6c2940, 0x403578, 0xd93cf0, 0x135740, 0x808080, 0x2697f0, 0xbfb4f8,
                0x404b07, 0xd9680f, 0xeca8bf, 0x26c30f, 0xbfca87, 0x93d6bf, 0xffffff}),
        colors("c64",
               {0x000000, 0xffffff, 0x68372b, 0x70a4b2, 0x6f3d86, 0x588d43, 0x352879, 0xb8c76f,
                0x6f4f25, 0x433900, 0x9a6759, 0x444444, 0x6c6c6c, 0x9ad284, 0x6c5eb5, 0x959595}),
        colors("cga",
               {0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
                0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff}),
        colors("cga-0", {0x000000, 0x55ff55, 0xff5555, 0xffff55}),
        colors("cga-0-low", {0x000000, 0x00aa00, 0xaa0000, 0xaa5500}),
        colors("cga-1", {0x000000, 0x55ffff, 0xff55ff, 0xffffff}),
        colors("cga-1-low", {0x000000, 0x00aaaa, 0xaa00aa, 0xaaaaaa}),
        colors("cga-2", {0x000000, 0x55ffff, 0xff5555, 0xffffff}),
        colors("cga-2-low", {0x000000, 0x00aaaa, 0xaa0000, 0xaaaaaa}),
        colors("cpc", cube({0x00, 0x80, 0xff})),
        colors("ega", cube({0x00, 0x55, 0xaa, 0xff})),
        ramp("gameboy", {0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f}),
        ramp("gameboy-pocket", {0x1f1f1f, 0x4d533c, 0x8b956d, 0xc4cfa1}),
        colors("msx",
               {0x000000, 0x3eb849, 0x74d07d, 0x5955e0, 0x8076f1, 0xb95e51, 0x65dbef, 0xdb6559,
                0xff897d, 0xccc35e, 0xded087, 0x3aa241, 0xb766b5, 0xcccccc, 0xffffff}),
        colors("nes",
               {0x7c7c7c, 0x0000fc, 0x0000bc, 0x4428bc, 0x940084, 0xa80020, 0xa81000, 0x881400,
                0x503000, 0x007800, 0x006800, 0x005800, 0x004058, 0x000000, 0xbcbcbc, 0x0078f8,
                0x0058f8, 0x6844fc, 0xd800cc, 0xe40058, 0xf83800, 0xe45c10, 0xac7c00, 0x00b800,
                0x00a800, 0x00a844, 0x008888, 0xf8f8f8, 0x3cbcfc, 0x6888fc, 0x9878f8, 0xf878f8,
                0xf85898, 0xf87858, 0xfca044, 0xf8b800, 0xb8f818, 0x58d854, 0x58f898, 0x00e8d8,
                0x787878, 0xfcfcfc, 0xa4e4fc, 0xb8b8f8, 0xd8b8f8, 0xf8b8f8, 0xf8a4c0, 0xf0d0b0,
                0xfce0a8, 0xf8d878, 0xd8f878, 0xb8f8b8, 0xb8f8d8, 0x00fcfc, 0xd8d8d8}),
        ramp("one-bit", {0x000000, 0xffffff}),
        colors("pico8",
               {0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
                0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa}),
        colors("teletext", cube({0x00, 0xff})),
        ramp("virtual-boy", {0x000000, 0x550000, 0xaa0000, 0xff0000}),
        colors("web", cube({0x00, 0x33, 0x66, 0x99, 0xcc, 0xff})),
        colors("zx-spectrum", cube({0x00, 0xd7}) + cube({0x00, 0xff})),
    };
    return palettes;
}

}  // namespace retrofx::effects
