# Run with `cmake -DROOT=DIR -DOUTPUT=FILE -P`, this writes the digest of the sources under ROOT
# as a C++ function. When included, it defines retrofx_source_digest(), which adds that to a build.

# Lists the project's files that affect the program's output. Paths are relative, so that a commit
# has the same digest on every machine. Matching by extension excludes editors' backups.
function(retrofx_list_sources result root)
    set(patterns cmake/*.cmake src/*.txt src/*.cpp src/*.h src/*.def
        shaders/*.glsl presets/*.json data/*.json data/*.css samples/*.png samples/*.mp4)
    list(TRANSFORM patterns PREPEND ${root}/)
    file(GLOB_RECURSE files RELATIVE ${root} ${ARGN} ${patterns})
    list(FILTER files EXCLUDE REGEX "(^|/)\\.")
    list(APPEND files CMakeLists.txt)
    list(SORT files)
    set(${result} ${files} PARENT_SCOPE)
endfunction()

function(retrofx_source_digest target)
    retrofx_list_sources(files ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS)
    # Deleting a file makes no dependency newer, so the file list is a dependency too.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/source_list.txt)
    file(CONFIGURE OUTPUT ${list} CONTENT "${files}")
    list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${list} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    retrofx_list_sources(files ${ROOT})
    set(sums "")
    foreach(file IN LISTS files)
        file(SHA256 ${ROOT}/${file} sum)
        string(APPEND sums "${sum}  ${file}\n")
    endforeach()
    string(SHA256 digest "${sums}")
    string(SUBSTRING ${digest} 0 16 digest)
    file(WRITE ${OUTPUT} "namespace retrofx::jobs {
const char* source_digest() { return \"${digest}\"; }
}
")
endif()
