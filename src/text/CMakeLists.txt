pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 fontconfig harfbuzz fribidi libutf8proc)
retrofx_library(text USES param PACKAGES PkgConfig::fonts)
