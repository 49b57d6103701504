# Which back ends the build has, and which sparse implementation comes first.
include(${CMAKE_CURRENT_LIST_DIR}/Layouts.cmake)

if(FERRULE_BUILD_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(
    COMMAND ${Python_EXECUTABLE} -c "import sys; print(sys.prefix, sys.base_prefix, sep=';')"
    OUTPUT_VARIABLE FERRULE_PYTHON_PREFIXES OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# src/backends/eigen/eigen.h mends functions of these two series, so no other will do. Each one's
# CMake file rejects a request for the other's version.
set(FERRULE_HAS_EIGEN OFF)
if(FERRULE_WITH_EIGEN)
  ferrule_layout_roots(roots)
  find_package(Eigen3 QUIET NO_MODULE HINTS ${roots} NO_CMAKE_FIND_ROOT_PATH)  # It is headers alone.
  if(Eigen3_FOUND AND Eigen3_VERSION MATCHES "^(3\\.4\\.[0-9]$|5\\.0\\.)")
    set(FERRULE_HAS_EIGEN ON)
  else()
    message(STATUS "No eigen back end: Eigen 3.4 or 5.0 was not found (apt-get install libeigen3-dev)")
  endif()
endif()

set(FERRULE_HAS_ONEDNN OFF)
if(FERRULE_WITH_ONEDNN)
  include(${CMAKE_CURRENT_LIST_DIR}/Onednn.cmake)
  if(FERRULE_ONEDNN_PROBLEM)
    message(STATUS "No oneDNN plug-in: ${FERRULE_ONEDNN_PROBLEM}")
  else()
    set(FERRULE_HAS_ONEDNN ON)
    message(STATUS "oneDNN plug-in: ${FERRULE_ONEDNN_LIBRARY}")
  endif()
endif()

# Sets FERRULE_SPARSE_LIB to MKL, EIGEN, OMP or NATIVE.
string(TOUPPER "${SPARSE_LIB}" wanted)
if(NOT wanted MATCHES "^(MKL|EIGEN|OMP|NONE|NATIVE)$")
  message(FATAL_ERROR "SPARSE_LIB: got '${SPARSE_LIB}', expected MKL, EIGEN, OMP, NONE or NATIVE")
endif()
if(wanted MATCHES "MKL|EIGEN" AND NOT FERRULE_WITH_${wanted})
  message(FATAL_ERROR "SPARSE_LIB=${wanted} needs -DFERRULE_WITH_${wanted}=ON")
endif()

set(FERRULE_MKL_FOLDER "")
if(wanted MATCHES "MKL|NONE" AND FERRULE_WITH_MKL AND FERRULE_TARGETS_X86)
  ferrule_find_folder(FERRULE_MKL_FOLDER mkl *mkl_rt.* *mkl_core.* *mkl_avx2.*)
endif()
# Apple's Clang comes without OpenMP, and Homebrew keeps its libomp out of the usual folders.
if(APPLE AND wanted MATCHES "OMP|NONE")
  list(APPEND CMAKE_PREFIX_PATH $ENV{HOMEBREW_PREFIX}/opt/libomp /opt/homebrew/opt/libomp
       /usr/local/opt/libomp)
endif()
if(wanted STREQUAL NONE)
  if(FERRULE_MKL_FOLDER)
    set(FERRULE_SPARSE_LIB MKL)
  elseif(FERRULE_HAS_EIGEN)
    set(FERRULE_SPARSE_LIB EIGEN)
  else()
    find_package(OpenMP QUIET COMPONENTS CXX)
    set(FERRULE_SPARSE_LIB NATIVE)
    if(OpenMP_CXX_FOUND)
      set(FERRULE_SPARSE_LIB OMP)
    endif()
  endif()
else()
  set(FERRULE_SPARSE_LIB ${wanted})
endif()

if(wanted STREQUAL MKL AND NOT FERRULE_MKL_FOLDER)
  message(FATAL_ERROR
    "SPARSE_LIB=MKL needs MKL, which is for x86 processors only. Install it with\n"
    "    conda install -c conda-forge mkl-devel\n"
    "or set MKLROOT to the folder that has it, or use -DSPARSE_LIB=NATIVE.")
elseif(wanted STREQUAL EIGEN)
  ferrule_require(FERRULE_HAS_EIGEN "Eigen 3.4 or 5.0 for SPARSE_LIB=EIGEN" libeigen3-dev eigen)
elseif(wanted STREQUAL OMP)
  find_package(OpenMP QUIET COMPONENTS CXX)
  ferrule_require(OpenMP_CXX_FOUND "the compiler's OpenMP runtime for SPARSE_LIB=OMP" libomp-dev
    llvm-openmp)
endif()
message(STATUS "Sparse implementation: ${FERRULE_SPARSE_LIB}")
if(wanted STREQUAL NONE AND NOT FERRULE_SPARSE_LIB STREQUAL NATIVE)
  message(STATUS "Ferrule's own kernels are faster: -DSPARSE_LIB=NATIVE")
endif()

set(FERRULE_DEFAULT_BACKENDS native,reference)
if(FERRULE_SPARSE_LIB MATCHES "MKL|EIGEN")
  string(TOLOWER ${FERRULE_SPARSE_LIB} name)
  string(PREPEND FERRULE_DEFAULT_BACKENDS ${name}:sparse,)
endif()
