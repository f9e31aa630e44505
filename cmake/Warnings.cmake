add_library(isowalk_warnings INTERFACE)
target_compile_options(isowalk_warnings INTERFACE -Wall -Wextra -Wconversion -Wsign-conversion
                                                  $<$<BOOL:${ISOWALK_WERROR}>:-Werror>)
