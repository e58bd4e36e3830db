retrofx_library(render USES gl graph media)
