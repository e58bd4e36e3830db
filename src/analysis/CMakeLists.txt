retrofx_library(analysis USES media)
