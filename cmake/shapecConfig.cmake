# The CMake package of shapec.
#
#   shapec_add_library(NAME SCHEMAS FILE... [IMPORT_DIRS DIR...] [DEPENDS LIBRARY...] [NO_YAML])
#
# makes NAME, a static library of the C for the schemas and their imports.
#
#   IMPORT_DIRS  More folders in which to seek imports.
#   DEPENDS      Earlier libraries of this kind. What they hold is not compiled again.
#   NO_YAML      Does without libyaml, and so without T_from_yaml.
#
# All such libraries link to one runtime: the targets shapec_runtime and shapec_yaml.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(shapec_FOUND FALSE)
  set(shapec_NOT_FOUND_MESSAGE "shapec needs CMake 3.20 or later.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

# Finds the shapec that this folder belongs to, since another might not match its runtime. That is
# ./shapec in a checkout, and else in the bin/ of a folder above. It is for the host, and so is not
# sought with find_program(), which a toolchain file may redirect.
function(_shapec_find_program result)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  cmake_path(GET here PARENT_PATH folder)
  set(candidates "${folder}/shapec")
  cmake_path(GET folder ROOT_PATH root)
  while(NOT folder STREQUAL root)
    cmake_path(GET folder PARENT_PATH folder)
    list(APPEND candidates "${folder}/bin/shapec" "${folder}/Scripts/shapec.exe")
  endwhile()
  foreach(candidate IN LISTS candidates)
    if(EXISTS "${candidate}" AND NOT IS_DIRECTORY "${candidate}")
      set(${result} "${candidate}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

# Runs `shapec generate`, and gives the lines that it prints. Faults go straight to the terminal.
function(_shapec_list result)
  get_property(shapec GLOBAL PROPERTY _SHAPEC_PROGRAM)
  execute_process(COMMAND "${shapec}" generate ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE lines RESULT_VARIABLE status OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING UTF-8)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${shapec} failed (${status}): see above.")
  endif()
  string(REPLACE "\n" ";" lines "${lines}")
  list(TRANSFORM lines REPLACE "\\\\" "/")
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

function(_shapec_add_runtime target)
  if(TARGET ${target})
    return()
  endif()
  set(runtime "${CMAKE_BINARY_DIR}/shapec/_runtime")
  add_library(${target} STATIC EXCLUDE_FROM_ALL)
  if(target STREQUAL "shapec_runtime")
    set(arguments --runtime-only -o "${runtime}")
    _shapec_list(inputs ${arguments} --list-inputs)
    _shapec_list(outputs ${arguments} --list-outputs)
    _shapec_add_generation(shapec_runtime "${runtime}.stamp" "${arguments}" "${inputs}" "${outputs}")
    target_sources(${target} PRIVATE "${runtime}/shapec.c")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${runtime}>")
    target_compile_features(${target} PUBLIC c_std_11)
  else()
    target_sources(${target} PRIVATE "${runtime}/shapec_yaml.c")
    # The rule that writes it may belong to another directory.
    set_source_files_properties("${runtime}/shapec_yaml.c" PROPERTIES GENERATED TRUE)
    find_path(shapec_YAML_INCLUDE_DIR yaml.h)
    find_library(shapec_YAML_LIBRARY yaml)
    if(NOT shapec_YAML_INCLUDE_DIR OR NOT shapec_YAML_LIBRARY)
      message(FATAL_ERROR "shapec_add_library: cannot find libyaml. Install it (on Debian, "
        "libyaml-dev), or pass NO_YAML if the program neither loads nor writes YAML.")
    endif()
    _shapec_add_runtime(shapec_runtime)
    target_include_directories(${target} SYSTEM PRIVATE "${shapec_YAML_INCLUDE_DIR}")
    target_link_libraries(${target} PUBLIC shapec_runtime PRIVATE "${shapec_YAML_LIBRARY}")
  endif()
  add_dependencies(${target} shapec_runtime_generate)
endfunction()

# Adds the target NAME_generate. A stamp is the rule's one output, because shapec leaves unchanged
# files alone, and CMake's Makefiles would touch any other output and have it compiled again.
function(_shapec_add_generation name stamp arguments inputs outputs)
  get_property(shapec GLOBAL PROPERTY _SHAPEC_PROGRAM)
  set(byproducts "")
  if(CMAKE_GENERATOR MATCHES "Ninja")
    set(byproducts BYPRODUCTS ${outputs})
  endif()
  add_custom_command(OUTPUT "${stamp}" ${byproducts}
    COMMAND "${shapec}" generate ${arguments} --prune --stamp "${stamp}"
    DEPENDS ${inputs}
    COMMENT "Generating C for ${name} with shapec"
    VERBATIM)
  add_custom_target(${name}_generate DEPENDS "${stamp}")
  if(NOT byproducts)
    # Only Ninja brings back a deleted byproduct. Elsewhere, one that is missing takes the stamp.
    foreach(output IN LISTS outputs)
      add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${stamp}" COMMENT "" VERBATIM)
    endforeach()
    add_custom_target(${name}_outputs DEPENDS ${outputs})
    add_dependencies(${name}_generate ${name}_outputs)
  endif()
endfunction()

function(shapec_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_YAML" "" "SCHEMAS;IMPORT_DIRS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCHEMAS)
    message(FATAL_ERROR "Usage: shapec_add_library(NAME SCHEMAS FILE... [IMPORT_DIRS DIR...] "
      "[DEPENDS LIBRARY...] [NO_YAML])")
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "shapec_add_library: add C to the LANGUAGES of project().")
  endif()

  set(import_dirs "")
  foreach(folder IN LISTS arg_IMPORT_DIRS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND import_dirs "${folder}")
  endforeach()
  set(held "")
  foreach(library IN LISTS arg_DEPENDS)
    set(sources "")
    if(TARGET ${library})
      get_target_property(sources ${library} SHAPEC_HELD_SOURCES)
    endif()
    if(NOT sources)
      message(FATAL_ERROR "shapec_add_library: ${name} DEPENDS on ${library}, which no earlier "
        "call of shapec_add_library made.")
    endif()
    get_target_property(folders ${library} SHAPEC_SCHEMA_DIRS)
    list(APPEND held ${sources})
    list(APPEND import_dirs ${folders})
  endforeach()

  set(schemas "")
  set(schema_dirs "")
  foreach(schema IN LISTS arg_SCHEMAS)
    cmake_path(ABSOLUTE_PATH schema NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    list(APPEND schema_dirs "${folder}")
    if(EXISTS "${path}") # else it is the name of a bundled one
      set(schema "${path}")
    endif()
    list(APPEND schemas "${schema}")
  endforeach()

  set(out "${CMAKE_CURRENT_BINARY_DIR}/shapec/${name}")
  list(REMOVE_DUPLICATES import_dirs)
  list(TRANSFORM import_dirs PREPEND "-I;" OUTPUT_VARIABLE import_options)
  set(arguments ${schemas} ${import_options} -o "${out}" --no-runtime)
  _shapec_list(inputs ${arguments} --list-inputs)
  _shapec_list(outputs ${arguments} --list-outputs)
  # An edit may add an import, and so a file to compile.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  _shapec_add_generation(${name} "${out}.stamp" "${arguments}" "${inputs}" "${outputs}")

  add_library(${name} STATIC)
  list(FILTER outputs INCLUDE REGEX "\\.c$")
  foreach(source IN LISTS outputs)
    cmake_path(GET source FILENAME file)
    if(NOT file IN_LIST held)
      target_sources(${name} PRIVATE "${source}")
      list(APPEND held "${file}")
    endif()
  endforeach()
  get_target_property(sources ${name} SOURCES)
  if(NOT sources)
    message(FATAL_ERROR "shapec_add_library: the DEPENDS of ${name} hold all of its SCHEMAS.")
  endif()
  list(APPEND schema_dirs ${import_dirs})
  set_target_properties(${name} PROPERTIES
    SHAPEC_HELD_SOURCES "${held}" SHAPEC_SCHEMA_DIRS "${schema_dirs}")
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${out}>")

  set(runtime shapec_yaml)
  if(arg_NO_YAML)
    set(runtime shapec_runtime)
  endif()
  _shapec_add_runtime(${runtime})
  target_link_libraries(${name} PUBLIC ${arg_DEPENDS} ${runtime})
endfunction()

if(NOT shapec_PROGRAM)
  _shapec_find_program(shapec_PROGRAM)
endif()
if(shapec_PROGRAM)
  set_property(GLOBAL PROPERTY _SHAPEC_PROGRAM "${shapec_PROGRAM}")
else()
  set(shapec_FOUND FALSE)
  set(shapec_NOT_FOUND_MESSAGE
    "No shapec program goes with ${CMAKE_CURRENT_LIST_DIR}. Name it with -Dshapec_PROGRAM=PATH.")
endif()

cmake_policy(POP)
