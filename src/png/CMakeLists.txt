pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
retrofx_library(png USES io PACKAGES PkgConfig::libdeflate)
