retrofx_library(scene USES param graph media)
