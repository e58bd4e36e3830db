pkg_check_modules(libav REQUIRED IMPORTED_TARGET
    libavcodec libavformat libavutil libswscale libswresample)
pkg_check_modules(libavfilter REQUIRED libavfilter)  # Not linked: see filter_graph.cpp.
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp libwebpdemux)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

retrofx_library(media USES base json gif
    PACKAGES PkgConfig::libav PkgConfig::libdeflate PkgConfig::libwebp ${CMAKE_DL_LIBS})
target_include_directories(retrofx_media SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${libavfilter_INCLUDE_DIRS})
