retrofx_library(gif USES base)
