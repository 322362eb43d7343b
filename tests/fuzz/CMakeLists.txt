foreach(name java class_file jdk_image zip framing pom gradle models)
    add_executable(fuzz_${name} fuzz_${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE ${FLOWLENS_WARNINGS})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE flowlens_analysis)
endforeach()
# The rest of the server would take minutes to compile.
target_sources(fuzz_framing PRIVATE ${PROJECT_SOURCE_DIR}/server/lsp/framing.cpp)

add_custom_target(fuzzers DEPENDS fuzz_java fuzz_class_file fuzz_jdk_image fuzz_zip fuzz_framing fuzz_pom fuzz_gradle
                                  fuzz_models)
