# Adds the .cpp files under the given folders to a target. A folder is one unity group, which cuts a cold
# build to a fraction; the price is that file-local names must differ within a folder.
function(flowlens_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        string(MAKE_C_IDENTIFIER ${folder} group)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${FLOWLENS_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

set(FLOWLENS_LAYERS base text syntax library decls typing ir dataflow program rules workspace ide)
set(FLOWLENS_WARNINGS -Wall -Wextra -Wno-missing-field-initializers -Werror)
