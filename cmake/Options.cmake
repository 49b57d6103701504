# The flags of every target of ours. Nothing here reaches a parent project or a user of the library.
function(ferrule_set_options target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  # The compiler must not fuse multiplies and adds by itself: it would do so in some copies of a
  # loop and not in others, and results would depend on how work is divided.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off)
  if(FERRULE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(FERRULE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${FERRULE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # GCC's manual warns that sanitizers set this off falsely. The other builds keep it.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
      # The instruction sets share their source, so these slow builds compile it once, as AVX2.
      target_compile_options(${target} PRIVATE -march=haswell -maes -DHWY_COMPILE_ONLY_STATIC)
    endif()
    target_link_options(${target} PRIVATE -fsanitize=${FERRULE_SANITIZE})
  endif()
endfunction()

# For a shared library that holds Ferrule's objects. `exports` is a version script.
function(ferrule_export_only target exports)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # now: a library loaded later cannot capture our symbols. nodelete: the pool's workers outlive a
    # dlclose.
    target_link_options(${target} PRIVATE
      LINKER:--version-script=${exports} LINKER:--exclude-libs,ALL LINKER:-z,now LINKER:-z,nodelete)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

# How an rpath names the folder of the file that holds it.
if(APPLE)
  set(FERRULE_ORIGIN @loader_path)
else()
  set(FERRULE_ORIGIN $ORIGIN)
endif()
