// One of four values that are packed along a row. It avoids indexing, which a CPU does slowly.
float lane(vec4 values, int x) {
    vec2 pair = (x & 2) == 0 ? values.xy : values.zw;
    return (x & 1) == 0 ? pair.x : pair.y;
}
