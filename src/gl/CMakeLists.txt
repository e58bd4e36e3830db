pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
retrofx_library(gl USES base PACKAGES PkgConfig::epoxy)
