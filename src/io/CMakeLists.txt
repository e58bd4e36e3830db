retrofx_library(io USES base)
