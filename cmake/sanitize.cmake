# WHOWINS_SANITIZE, for clang. An instrumented build takes twice as long to optimise as a plain
# one, so only the folders in which the tests spend their time are optimised, and none for the few
# tests of threads.
add_compile_options(-fsanitize=${WHOWINS_SANITIZE} -fno-sanitize-recover=all -gline-tables-only)
add_link_options(-fsanitize=${WHOWINS_SANITIZE})
# clang gives that warning for std::stable_sort of libstdc++ 12.
add_compile_options(-Wno-deprecated-declarations)
if(WHOWINS_SANITIZE MATCHES address)
    # These checks take a third of the time to compile, and a wild pointer is caught without them.
    add_compile_options(-fno-sanitize=null,vptr,pointer-overflow,object-size,function)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    set(optimised_folders base os rules/eval solve/engine solve/tables solve/search solve/board solve/values
        solve/heap solve/regions solve/misere)
endif()
