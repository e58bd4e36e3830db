set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The retrofx authors" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "renderer of retro screen effects for game footage")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "retrofx draws effects such as CRT screens and VHS tape over footage, stills or
generated images, and writes MP4, GIF, PNG and more. A look is a JSON preset
or a shader. It needs no display and no GPU.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These libraries are loaded at run time, so dpkg-shlibdeps cannot detect them.
string(REGEX MATCH "^[0-9]+" libavfilter_major ${libavfilter_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libavfilter${libavfilter_major}, libavif${RETROFX_LIBAVIF_ABI}, libegl1, libegl-mesa0, libgl1-mesa-dri, libopengl0")
# For retrofx-spread.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-color-emoji, jq, openssh-client, parallel")

include(CPack)
