# The version is written once, in the Python package: above this folder in a wheel, and beside it
# in a checkout.
set(source "${CMAKE_CURRENT_LIST_DIR}/../../__init__.py")
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../generator/shapec/__init__.py")
  set(source "${CMAKE_CURRENT_LIST_DIR}/../generator/shapec/__init__.py")
endif()
file(STRINGS "${source}" line REGEX "^__version__")
string(REGEX MATCH "([0-9]+)[.0-9]*" PACKAGE_VERSION "${line}")

if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION
    AND (NOT PACKAGE_FIND_VERSION OR CMAKE_MATCH_1 EQUAL PACKAGE_FIND_VERSION_MAJOR))
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
