void main() {
    mainImage(retrofx_result, retrofx_position);
    retrofx_finish(retrofx_result);
}
