// The ways in which a fused pass reads a texture.
#include "core/footprint.glsl"

struct TextureInfo {
    int index;
    vec2 size;
    bool is_opaque;       // A constant alpha of 1 lets the compiler remove all the alpha arithmetic.
    bool is_transparent;  // Filters weight by alpha, so that transparent colours do not bleed.
    bool has_nearest;     // The pass has a sampler to spare for it.
};

// The parameters that name a texture, which is bound twice: with a bilinear and a nearest filter.
#define TEXTURE_PARAMS sampler2D bilinear, sampler2D nearest, TextureInfo info
#define THIS_TEXTURE bilinear, nearest, info

// llvmpipe reads up to twice as fast through a nearest filter as with texelFetch(). Both ways clamp
// to the edge.
vec4 read_texel(TEXTURE_PARAMS, ivec2 at) {
    footprint_add(info.index, info.size, vec2(at));
    vec4 color = info.has_nearest ? texture(nearest, (vec2(at) + 0.5) * (1.0 / info.size))
                                  : texelFetch(bilinear, clamp(at, ivec2(0), ivec2(info.size) - 1), 0);
    return vec4(color.rgb, info.is_opaque ? 1.0 : color.a);
}

vec4 read_weighted(TEXTURE_PARAMS, ivec2 at) {
    vec4 color = read_texel(THIS_TEXTURE, at);
    return info.is_transparent ? premultiply(color) : color;
}

// Linear interpolation at `at`, from 0 to `taps` - 1, along two or three values.
vec4 along_taps(vec4 a, vec4 b, vec4 c, float at, int taps) {
    vec4 sum = a + clamp(at, 0.0, 1.0) * (b - a);
    return taps == 2 ? sum : sum + clamp(at - 1.0, 0.0, 1.0) * (c - b);
}

vec4 read_row(TEXTURE_PARAMS, ivec2 first, float at, int taps) {
    return along_taps(read_weighted(THIS_TEXTURE, first),
                      read_weighted(THIS_TEXTURE, first + ivec2(1, 0)),
                      read_weighted(THIS_TEXTURE, first + ivec2(2, 0)), at, taps);
}

// A bilinear read among the `taps` texels around `centre`, two or three along each axis. The pixels
// of a block then share their fetches, which are a CPU's slowest instructions.
vec4 read_around(TEXTURE_PARAMS, vec2 uv, vec2 centre, ivec2 taps) {
    vec2 corner = floor(clamp(centre, 0.0, 1.0) * info.size - 0.5 * vec2(taps - 1));
    vec2 at = uv * info.size - 0.5 - corner;
    ivec2 first = ivec2(corner);
    vec4 color = along_taps(read_row(THIS_TEXTURE, first, at.x, taps.x),
                            read_row(THIS_TEXTURE, first + ivec2(0, 1), at.x, taps.x),
                            read_row(THIS_TEXTURE, first + ivec2(0, 2), at.x, taps.x), at.y, taps.y);
    if (info.is_opaque) color.a = 1.0;
    return info.is_transparent ? unpremultiply(color) : color;
}

vec4 read_bilinear(TEXTURE_PARAMS, vec2 uv) {
    if (info.is_transparent) return read_around(THIS_TEXTURE, uv, uv, ivec2(2));
    footprint_add(info.index, info.size, uv * info.size);
    vec4 color = texture(bilinear, uv);
    return vec4(color.rgb, info.is_opaque ? 1.0 : color.a);
}

// A bilinear read by pixels that are `span` apart, in a block centred on `centre`. `ramp` is the width
// of the blend between two texels: 1 unless uv has been sharpened. Both are constants, in texels.
// A span of 0 means that it is unknown.
vec4 read_for_block(TEXTURE_PARAMS, vec2 uv, vec2 centre, vec2 span, vec2 ramp) {
    if (kPixelsInBlock == 1 || span.x == 0.0 || max(span.x, span.y) > 1.0) {
        return read_bilinear(THIS_TEXTURE, uv);
    }
    ivec2 taps = ivec2(2) + ivec2(greaterThan(span + ramp, vec2(1.0)));
    return read_around(THIS_TEXTURE, uv, centre, taps);
}
