/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "intensity", "TYPE": "float", "DEFAULT": 0.5}]}*/
void main() { gl_FragColor = intensity * IMG_THIS_PIXEL(inputImage); }
