retrofx_library(geom USES base)
