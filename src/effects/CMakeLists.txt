retrofx_library(effects USES param graph media)
