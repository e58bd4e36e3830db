pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libisal REQUIRED IMPORTED_TARGET libisal)
retrofx_library(png USES io PACKAGES PkgConfig::libdeflate PkgConfig::libisal)
