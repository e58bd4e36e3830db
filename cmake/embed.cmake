# Compiles files into TARGET, where base/embedded.h finds them.
# Each further argument is NAME=PATH.
function(retrofx_embed target)
    set(assembly "")
    set(declarations "")
    set(rows "")
    set(paths "")
    set(index 0)
    foreach(entry IN LISTS ARGN)
        string(REGEX MATCH "^([^=]+)=(.+)$" _ "${entry}")
        set(symbol retrofx_embedded_${index})
        # Compiler caches ignore files included by .incbin, so the source contains their digests.
        file(SHA1 ${CMAKE_MATCH_2} digest)
        string(APPEND assembly "/* ${digest} */\n"
            "${symbol}: .incbin \"${CMAKE_MATCH_2}\"\n${symbol}_end: .byte 0\n"
            ".global ${symbol}, ${symbol}_end\n")
        string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND rows "        {\"${CMAKE_MATCH_1}\", {${symbol}, ${symbol}_end}},\n")
        list(APPEND paths ${CMAKE_MATCH_2})
        math(EXPR index "${index} + 1")
    endforeach()

    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include "base/embedded.h"

asm(R"(.pushsection .rodata
@assembly@.popsection)");
@declarations@
const std::vector<retrofx::EmbeddedFile>& retrofx::embedded_files() {
    static const std::vector<EmbeddedFile> files{
@rows@    };
    return files;
}
]=])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    target_sources(${target} PRIVATE ${source})
endfunction()
