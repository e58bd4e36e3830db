pkg_check_modules(libav REQUIRED IMPORTED_TARGET
    libavcodec libavformat libavutil libswscale libswresample)
pkg_check_modules(libavfilter REQUIRED libavfilter)  # Not linked: see filter_graph.cpp.
pkg_check_modules(libebur128 REQUIRED IMPORTED_TARGET libebur128)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp libwebpdemux)
pkg_check_modules(libcolor REQUIRED IMPORTED_TARGET lcms2 libjpeg)
pkg_check_modules(libjxl REQUIRED IMPORTED_TARGET libjxl libjxl_threads)
pkg_check_modules(libavif REQUIRED libavif)  # Not linked: see avif_decoder.cpp.
file(REAL_PATH ${libavif_LINK_LIBRARIES} libavif_path)
string(REGEX MATCH "libavif\\.so\\.([0-9]+)" libavif_file ${libavif_path})
set(RETROFX_LIBAVIF_ABI ${CMAKE_MATCH_1} CACHE INTERNAL "The number in libavif's soname")
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

retrofx_library(media USES json gif png ALONE read/image/avif_decoder.cpp read/image/stb_image.cpp
    PACKAGES PkgConfig::libav PkgConfig::libebur128 PkgConfig::libdeflate PkgConfig::libwebp
        PkgConfig::libcolor PkgConfig::libjxl ${CMAKE_DL_LIBS})
target_include_directories(retrofx_media SYSTEM PRIVATE ${STB_INCLUDE_DIR}
    ${libavfilter_INCLUDE_DIRS} ${libavif_INCLUDE_DIRS})
set_source_files_properties(read/image/avif_decoder.cpp PROPERTIES
    COMPILE_DEFINITIONS RETROFX_LIBAVIF_FILE="${libavif_file}")
