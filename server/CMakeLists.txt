add_library(flowlens_server STATIC)
flowlens_add_folders(flowlens_server cli lsp)
target_compile_options(flowlens_server PRIVATE ${FLOWLENS_WARNINGS})
if(FLOWLENS_SANITIZE)
    # Optimizing instrumented JSON and Asio code takes longer than any test of it.
    target_compile_options(flowlens_server PRIVATE -O0)
endif()
target_compile_definitions(flowlens_server PUBLIC FLOWLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(flowlens_server PUBLIC flowlens_analysis)

add_executable(flowlens main.cpp)
target_compile_options(flowlens PRIVATE ${FLOWLENS_WARNINGS})
target_link_libraries(flowlens PRIVATE flowlens_server)
add_library(flowlens_spare_blocks OBJECT EXCLUDE_FROM_ALL spare_blocks.cpp)
target_compile_options(flowlens_spare_blocks PRIVATE ${FLOWLENS_WARNINGS})
# A sanitizer must see every block that is freed.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT FLOWLENS_SANITIZE)
    target_link_libraries(flowlens PRIVATE flowlens_spare_blocks)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Calls into a shared C++ runtime make a check some 3% slower.
    target_link_options(flowlens PRIVATE -static-libstdc++ -static-libgcc)
endif()
