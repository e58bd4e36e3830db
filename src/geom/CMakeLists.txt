retrofx_library(geom USES json)
