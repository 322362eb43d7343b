# Embeds analysis/models/data/*.toml in a target, as the definition of built_in_model_files().
function(flowlens_embed_models target)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/analysis/models/data/*.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(rows "")
    foreach(file IN LISTS files)
        file(READ ${file} text)
        cmake_path(GET file FILENAME name)
        string(APPEND rows "        {\"${name}\", R\"toml(${text})toml\"sv},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/unity/built_in_model_files.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "analysis/models/built_in_models.h"

std::span<const flowlens::BuiltInModelFile> flowlens::built_in_model_files() {
    using namespace std::string_view_literals;
    static constexpr BuiltInModelFile files[] = {
@rows@    };
    return files;
}
]])
    target_sources(${target} PRIVATE ${source})
endfunction()
