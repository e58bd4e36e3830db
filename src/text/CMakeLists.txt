pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 fontconfig harfbuzz fribidi)
retrofx_library(text USES param PACKAGES PkgConfig::fonts PkgConfig::utf8proc)
