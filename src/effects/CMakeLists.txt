retrofx_library(effects USES param text graph media)
