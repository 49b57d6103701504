# The stand-ins whose headers are here, in <build>/stand-ins, and the suite on devices.
find_path(FERRULE_CUDA_INCLUDE_DIR nvrtc.h HINTS ENV CUDA_HOME
  PATH_SUFFIXES include targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
find_path(FERRULE_HIP_INCLUDE_DIR hip/hip_runtime_api.h)
find_path(FERRULE_OPENCL_INCLUDE_DIR CL/cl.h)
find_library(FERRULE_OPENCL_LIBRARY libOpenCL.so.1)
set(folder ${PROJECT_BINARY_DIR}/stand-ins)

function(ferrule_add_stand_in name headers)
  if(headers)
    add_library(stand_in_${name} MODULE stand_ins/${name}.cpp)
    target_compile_features(stand_in_${name} PRIVATE cxx_std_20)
    target_include_directories(stand_in_${name} SYSTEM PRIVATE ${headers})
    target_link_libraries(stand_in_${name} PRIVATE ${ARGN})
    set_target_properties(stand_in_${name} PROPERTIES
      PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
  endif()
endfunction()

ferrule_add_stand_in(cuda ${FERRULE_CUDA_INCLUDE_DIR})
ferrule_add_stand_in(nvrtc ${FERRULE_CUDA_INCLUDE_DIR})
ferrule_add_stand_in(hip ${FERRULE_HIP_INCLUDE_DIR})
if(FERRULE_OPENCL_LIBRARY)
  ferrule_add_stand_in(opencl ${FERRULE_OPENCL_INCLUDE_DIR} ${FERRULE_OPENCL_LIBRARY} ${CMAKE_DL_LIBS})
endif()
