retrofx_library(graph USES base)
