// The comb filter: extracts what changes phase between lines as the subcarrier does. Vertical
// detail cancels. Horizontal edges do not, and leave hanging dots.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    // The first and last lines lack a neighbour, and pass through unchanged.
    bool has_both = at.y >= p.lines_apart && at.y + p.lines_apart < int(kSize.y);
    ivec2 apart = ivec2(0, p.lines_apart);
    vec4 here = input_texel(at);
    vec4 others = 0.5 * (input_texel(at - apart) + input_texel(at + apart));
    return has_both ? (here - others) / (1.0 - cos(kTau * p.line_turns * float(p.lines_apart))) : here;
}
