set(_shapec_program "${CMAKE_CURRENT_LIST_DIR}/../../../bin/shapec")
if(CMAKE_HOST_WIN32)
  set(_shapec_program "${CMAKE_CURRENT_LIST_DIR}/../../../Scripts/shapec.exe")
endif()
execute_process(COMMAND "${_shapec_program}" --cmake-dir
  OUTPUT_VARIABLE _shapec_cmake_dir OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING UTF-8)
