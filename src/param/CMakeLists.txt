pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
retrofx_library(param USES json PACKAGES PkgConfig::muparser)
