# Installed in PREFIX/share/cmake/shapec, where CMake looks by itself. The real file lies in the
# Python package, whose place only shapec knows.
include("${CMAKE_CURRENT_LIST_DIR}/locate.cmake")
include("${_shapec_cmake_dir}/shapecConfigVersion.cmake")
