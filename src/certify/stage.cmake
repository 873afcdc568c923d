# The checker is a library of its own, so that it cannot lean on the solver that it checks.
whowins_stage(verify whowins_eval ZLIB::ZLIB)
whowins_stage(certify whowins_verify whowins_play)
target_link_libraries(whowins_cli PUBLIC whowins_certify)
