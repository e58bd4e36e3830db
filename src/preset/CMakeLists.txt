retrofx_library(preset USES effects)
