# Gives an interface target the emitter of x86-64 kernels, unless ISOWALK_XBYAK is off. The installed package runs this
# again, on the user's machine.
function(isowalk_use_xbyak target)
  if(NOT ISOWALK_XBYAK OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
  endif()
  find_path(ISOWALK_XBYAK_INCLUDE_DIR xbyak/xbyak.h)
  if(NOT ISOWALK_XBYAK_INCLUDE_DIR)
    message(FATAL_ERROR "xbyak is missing. Install it (Debian: libxbyak-dev), or pass -DISOWALK_XBYAK=OFF.")
  endif()
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${ISOWALK_XBYAK_INCLUDE_DIR}>)
  target_compile_definitions(${target} INTERFACE $<BUILD_INTERFACE:ISOWALK_USE_XBYAK>)
endfunction()
