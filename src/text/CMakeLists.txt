pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 fontconfig)
pkg_check_modules(terminal REQUIRED IMPORTED_TARGET vterm libutf8proc)
retrofx_library(text USES param PACKAGES PkgConfig::fonts PkgConfig::terminal)
