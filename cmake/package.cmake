# `cpack` in the build folder makes whowins_VERSION_ARCH.deb and, if MPI was found, whowins-mpi, so
# that only those who have a cluster need Open MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The whowins authors" CACHE STRING "The Maintainer of the packages")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME whowins)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "It finds who wins a game from its rules alone, proves the law
that holds for every size, and writes the solution as a program.
This package holds the command line, the playground and the C++ library.")
# Without a compiler the interpreter answers, and without provers a law may stay a conjecture.
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "g++ | clang, z3, cvc5")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "graphviz, whowins-mpi")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

set(CPACK_DEBIAN_MPI_DESCRIPTION "This package lets 'whowins survey' run under mpirun.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "whowins (= ${PROJECT_VERSION}), openmpi-bin")

include(CPack)
