retrofx_library(preset COLD USES effects)
