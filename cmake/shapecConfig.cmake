# The CMake package of shapec.
#
#   shapec_add_library(NAME [STATIC|SHARED] SCHEMAS FILE... [IMPORT_DIRS DIR...]
#                      [DEPENDS LIBRARY...] [NO_YAML] [TEMPLATES DIR...] [EMIT FILE...]
#                      [BANNER FILE] [RUNTIME_PREFIX PREFIX] [EXPORT SET])
#
# makes NAME, a library of the C for the schemas and their imports. It is static by default.
#
#   IMPORT_DIRS     More folders in which to seek imports.
#   DEPENDS         Earlier libraries of this kind. What they hold is not compiled again.
#   NO_YAML         Does without libyaml, and so without T_from_yaml.
#   TEMPLATES, EMIT, BANNER, RUNTIME_PREFIX
#                   As the options of `shapec generate`.
#   EXPORT          Installs the library, its headers and its runtime, into that export set.
#
# Libraries share the runtime targets shapec_runtime and shapec_yaml, or with a RUNTIME_PREFIX
# PREFIX_shapec_runtime and PREFIX_shapec_yaml.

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

# Firmware has no shared libraries, and position-independent code would only make it larger.
function(_shapec_allow_sharing target)
  get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  if(has_shared AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

# Adds the target `core`. `options` are those of the first library that needs it.
function(_shapec_add_runtime core options)
  if(TARGET ${core})
    return()
  endif()
  set(out "${CMAKE_BINARY_DIR}/shapec/${core}")
  set(arguments --runtime-only ${options} -o "${out}")
  _shapec_list(inputs ${arguments} --list-inputs)
  _shapec_list(outputs ${arguments} --list-outputs)
  _shapec_add_generation(${core} "${out}.stamp" "${arguments}" "${inputs}" "${outputs}")
  add_library(${core} STATIC EXCLUDE_FROM_ALL "${out}/shapec.c")
  add_dependencies(${core} ${core}_generate)
  target_include_directories(${core} PUBLIC "$<BUILD_INTERFACE:${out}>")
  target_compile_features(${core} PUBLIC c_std_99)
  _shapec_allow_sharing(${core})
endfunction()

# Adds the target `yaml`, the part of the runtime that needs libyaml.
function(_shapec_add_yaml yaml core)
  if(TARGET ${yaml})
    return()
  endif()
  find_path(shapec_YAML_INCLUDE_DIR yaml.h)
  find_library(shapec_YAML_LIBRARY yaml)
  if(NOT shapec_YAML_INCLUDE_DIR OR NOT shapec_YAML_LIBRARY)
    message(FATAL_ERROR "shapec_add_library: cannot find libyaml. Install it (on Debian, "
      "libyaml-dev), or pass NO_YAML if the program loads no YAML.")
  endif()
  set(source "${CMAKE_BINARY_DIR}/shapec/${core}/shapec_yaml.c")
  # The rule that writes it may belong to another directory.
  set_source_files_properties("${source}" PROPERTIES GENERATED TRUE)
  add_library(${yaml} STATIC EXCLUDE_FROM_ALL "${source}")
  add_dependencies(${yaml} ${core}_generate)
  target_include_directories(${yaml} SYSTEM PRIVATE "${shapec_YAML_INCLUDE_DIR}")
  target_link_libraries(${yaml} PUBLIC ${core}
    PRIVATE "$<BUILD_INTERFACE:${shapec_YAML_LIBRARY}>" "$<INSTALL_INTERFACE:yaml>")
  _shapec_allow_sharing(${yaml})
endfunction()

# The headers get a folder of their own, since another package may have another shapec.h.
function(_shapec_install name export headers runtime)
  include(GNUInstallDirs)
  set(folder "${CMAKE_INSTALL_INCLUDEDIR}/${name}")
  install(TARGETS ${name} EXPORT ${export} INCLUDES DESTINATION "${folder}")
  install(FILES ${headers} DESTINATION "${folder}")
  foreach(target IN LISTS runtime)
    get_target_property(is_installed ${target} SHAPEC_INSTALLED)
    if(NOT is_installed) # CMake lets a target be in only one export set
      set_target_properties(${target} PROPERTIES SHAPEC_INSTALLED TRUE)
      install(TARGETS ${target} EXPORT ${export})
    endif()
  endforeach()
endfunction()

# Appends `option PATH` to the list `result` for each path, which is made absolute.
function(_shapec_add_paths result option)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    list(APPEND ${result} ${option} "${path}")
  endforeach()
  set(${result} "${${result}}" PARENT_SCOPE)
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
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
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
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_YAML;STATIC;SHARED" "BANNER;RUNTIME_PREFIX;EXPORT"
    "SCHEMAS;IMPORT_DIRS;DEPENDS;TEMPLATES;EMIT")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCHEMAS OR (arg_STATIC AND arg_SHARED)
      OR arg_KEYWORDS_MISSING_VALUES MATCHES "BANNER|RUNTIME_PREFIX|EXPORT")
    message(FATAL_ERROR "Usage: shapec_add_library(NAME [STATIC|SHARED] SCHEMAS FILE... "
      "[IMPORT_DIRS DIR...] [DEPENDS LIBRARY...] [NO_YAML] [TEMPLATES DIR...] [EMIT FILE...] "
      "[BANNER FILE] [RUNTIME_PREFIX PREFIX] [EXPORT SET])")
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "shapec_add_library: add C to the LANGUAGES of project().")
  endif()

  set(runtime_options "")
  _shapec_add_paths(runtime_options --banner ${arg_BANNER})
  set(prefix "")
  if(DEFINED arg_RUNTIME_PREFIX)
    list(APPEND runtime_options --runtime-prefix "${arg_RUNTIME_PREFIX}")
    set(prefix "${arg_RUNTIME_PREFIX}_")
  endif()
  set(core ${prefix}shapec_runtime)

  set(import_dirs "")
  _shapec_add_paths(import_dirs "" ${arg_IMPORT_DIRS})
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
    get_target_property(its_core ${library} SHAPEC_RUNTIME)
    if(NOT its_core STREQUAL core)
      message(FATAL_ERROR "shapec_add_library: ${name} DEPENDS on ${library}, so they need the "
        "same RUNTIME_PREFIX.")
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
  # The runtime is written here too, so that each header finds its own runtime's beside it.
  set(arguments ${schemas} ${import_options} ${runtime_options} -o "${out}")
  _shapec_add_paths(arguments --templates ${arg_TEMPLATES})
  foreach(template IN LISTS arg_EMIT)
    list(APPEND arguments --emit "${template}") # shapec seeks it in TEMPLATES first
  endforeach()
  _shapec_list(listed ${arguments} --list-inputs)
  _shapec_list(outputs ${arguments} --list-outputs)
  set(inputs "")
  _shapec_add_paths(inputs "" ${listed})
  # An edit may add an import, and so a file to compile.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  _shapec_add_generation(${name} "${out}.stamp" "${arguments}" "${inputs}" "${outputs}")

  if(arg_SHARED)
    add_library(${name} SHARED)
  else()
    add_library(${name} STATIC)
    _shapec_allow_sharing(${name})
  endif()
  set(headers "")
  foreach(output IN LISTS outputs)
    cmake_path(GET output FILENAME file)
    if(file MATCHES "\\.(h|hpp|inl)$")
      list(APPEND headers "${output}")
    elseif(file MATCHES "\\..*\\.c$" AND NOT file IN_LIST held) # STEM.gen.c, or one of EMIT
      target_sources(${name} PRIVATE "${output}")
      list(APPEND held "${file}")
    endif()
  endforeach()
  get_target_property(sources ${name} SOURCES)
  if(NOT sources)
    message(FATAL_ERROR "shapec_add_library: the DEPENDS of ${name} hold all of its SCHEMAS.")
  endif()
  list(APPEND schema_dirs ${import_dirs})
  set_target_properties(${name} PROPERTIES
    SHAPEC_HELD_SOURCES "${held}" SHAPEC_SCHEMA_DIRS "${schema_dirs}" SHAPEC_RUNTIME ${core})
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${out}>")

  _shapec_add_runtime(${core} "${runtime_options}")
  # A schema with `c.export` needs the runtime's symbols exported too. Its own copy says so.
  _shapec_list(printed ${schemas} ${import_options} ${runtime_options} -o "${out}" --runtime-only)
  file(STRINGS "${out}/shapec.h" exports REGEX "^#define SHAPEC_EXPORT_RUNTIME")
  if(exports)
    target_compile_definitions(${core} PUBLIC SHAPEC_EXPORT_RUNTIME)
  endif()
  set(runtime ${core})
  if(NOT arg_NO_YAML AND outputs MATCHES "/shapec_yaml\\.c(;|$)")
    list(PREPEND runtime ${prefix}shapec_yaml)
    _shapec_add_yaml(${runtime})
  endif()
  target_link_libraries(${name} PUBLIC ${arg_DEPENDS} ${runtime})
  if(arg_SHARED) # it holds all of the runtime, since callers' inline functions may need any of it
    foreach(target IN LISTS runtime)
      target_sources(${name} PRIVATE "$<TARGET_OBJECTS:${target}>")
    endforeach()
  endif()
  if(DEFINED arg_EXPORT)
    _shapec_install(${name} ${arg_EXPORT} "${headers}" "${runtime}")
  endif()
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
