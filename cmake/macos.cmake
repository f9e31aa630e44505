# Cross-compiles for macOS on Linux, with the Clang and libc++ of Xcode 15's age and LLVM's port of Apple's linker.
# Nothing runs. Darwin's C headers and libSystem's symbols come from Zig's Python package. There is no such list for
# libc++, so its symbols stay open.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${ISOWALK_MAC_PROCESSOR})
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ISOWALK_MAC_PROCESSOR)
set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_CXX_COMPILER_TARGET ${ISOWALK_MAC_PROCESSOR}-apple-macos13)
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-16)
# CMake writes run paths only where it can ask a Mac for its version.
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/run_paths.cmake CONTENT "set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)")
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_BINARY_DIR}/run_paths.cmake)

file(GLOB zig ${CMAKE_CURRENT_LIST_DIR}/../build/python/lib/python*/site-packages/ziglang/lib/libc)
# Unlike Debian's configuration, this one refuses the parts of libc++ that this version of macOS lacks.
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/libcxx/__config_site
     CONTENT "#define _LIBCPP_ABI_VERSION 1\n#define _LIBCPP_ABI_NAMESPACE __1\n#define _LIBCPP_ENABLE_ASSERTIONS_DEFAULT 0\n")
# Debian's folder has the header-only packages, and comes last so that it gives no C header.
set(CMAKE_CXX_FLAGS_INIT "-nostdlibinc -Qunused-arguments -isystem ${CMAKE_BINARY_DIR}/libcxx \
-isystem /usr/lib/llvm-16/include/c++/v1 -idirafter ${zig}/include/any-macos-any -idirafter /usr/include")
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib ${zig}/darwin/libSystem.tbd -undefined dynamic_lookup")
endforeach()
# Xcode's compiler-rt has the CPU's features under this name.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-alias,_main,___cpu_model")
