pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
retrofx_library(io USES base PACKAGES PkgConfig::utf8proc)
