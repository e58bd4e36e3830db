pkg_check_modules(libmaps REQUIRED IMPORTED_TARGET pugixml libzstd libdeflate)
retrofx_library(tiled USES geom media PACKAGES PkgConfig::libmaps)
