retrofx_library(effects USES geom text hosts)
