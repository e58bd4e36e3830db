retrofx_library(scene USES param graph analysis)
