# cmake -DOUTPUT=FILE -DSOURCES=LIST -P EmbedKernels.cmake: the files as C++ pairs of a name and a text.
set(text "// Generated from the GPU kernels and the shared formulas.\n")
foreach(source IN LISTS SOURCES)
  cmake_path(GET source FILENAME name)
  file(READ ${source} content)
  string(APPEND text "{\"${name}\", R\"source(${content})source\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
