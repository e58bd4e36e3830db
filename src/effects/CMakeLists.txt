retrofx_library(effects USES param geom text graph hosts media)
