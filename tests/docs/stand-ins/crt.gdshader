shader_type canvas_item;
uniform float curvature = 0.1;
uniform sampler2D noise : hint_default_black;
void fragment() { COLOR = texture(TEXTURE, UV + curvature * texture(noise, UV).xy); }
