set(FLOWLENS_TEST_FOLDERS "" CACHE STRING "The folders of tests/ to build; all if empty")
if(NOT FLOWLENS_TEST_FOLDERS)
    set(FLOWLENS_TEST_FOLDERS ${FLOWLENS_LAYERS} cli lsp)
endif()

add_executable(flowlens_tests main.cpp)
flowlens_add_folders(flowlens_tests support ${FLOWLENS_TEST_FOLDERS})
target_compile_definitions(flowlens_tests PRIVATE FLOWLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimizing the tests would take longer than running them.
target_compile_options(flowlens_tests PRIVATE -O0)
target_link_libraries(flowlens_tests PRIVATE flowlens_server flowlens_grammar)
add_test(NAME unit COMMAND flowlens_tests)
