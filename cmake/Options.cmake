# The flags of every target of ours. Nothing here reaches a parent project or a user of the library.

# The compiler knows its target, where CMAKE_SYSTEM_PROCESSOR may be the host's.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#if !(__x86_64__ || __i386__ || _M_X64 || _M_IX86)\n#error\n#endif"
                            FERRULE_TARGETS_X86)
endblock()

function(ferrule_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  if(FERRULE_WERROR)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX= WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)  # The two warnings are of GCC's pragmas and attributes, which are hints.
    target_compile_options(${target} PRIVATE /EHsc /utf-8 /bigobj /Zc:preprocessor /wd4068 /wd5030)
    return()
  endif()
  # The compiler must not fuse multiplies and adds by itself: it would do so in some copies of a
  # loop and not in others, and results would depend on how work is divided.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off)
  if(FERRULE_TARGETS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)  # The x87 would round twice.
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
  if(MINGW)
    target_link_options(${target} PRIVATE -static)  # Windows has no copy of GCC's runtimes.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # It does not align the stack for vectors (bug 54412).
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    endif()
  endif()
  if(FERRULE_ONE_ISA AND FERRULE_TARGETS_X86)
    target_compile_options(${target} PRIVATE -march=haswell -maes -DHWY_COMPILE_ONLY_STATIC)
  endif()
  if(FERRULE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${FERRULE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # GCC's manual warns that sanitizers set this off falsely. The other builds keep it.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    target_link_options(${target} PRIVATE -fsanitize=${FERRULE_SANITIZE})
  endif()
endfunction()

# For a shared library that holds Ferrule's objects, and exports only the names with this prefix.
function(ferrule_export_only target prefix)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${prefix}exports.txt)
  if(UNIX AND NOT APPLE)  # Elsewhere each import names its library, so hidden visibility is enough.
    file(CONFIGURE OUTPUT ${list} CONTENT "{ global: ${prefix}*; local: *; };\n")
    # now: a library loaded later cannot capture our symbols. nodelete: the pool's workers outlive a
    # dlclose.
    target_link_options(${target} PRIVATE
      LINKER:--version-script=${list} LINKER:--exclude-libs,ALL LINKER:-z,now LINKER:-z,nodelete)
  endif()
endfunction()

# How an rpath names the folder of the file that holds it.
if(APPLE)
  set(FERRULE_ORIGIN @loader_path)
else()
  set(FERRULE_ORIGIN $ORIGIN)
endif()
