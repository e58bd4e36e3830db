pkg_check_modules(libav REQUIRED IMPORTED_TARGET
    libavcodec libavformat libavfilter libavutil libswscale libswresample)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

retrofx_library(media USES base gif PACKAGES PkgConfig::libav PkgConfig::libdeflate)
target_include_directories(retrofx_media SYSTEM PRIVATE ${STB_INCLUDE_DIR})
