// The folder of `law --proof`. It holds one proof, beside any files of the user's.
#pragma once

#include "apps/cli/request.hpp"

namespace whowins::apps::cli {

inline constexpr const char* kProofFile = "proof.txt";

// Takes an older proof out of the folder, and puts this one in, unless it is empty. Throws
// InputError, before it changes anything, if a file of the user's is in the way.
void replace_proof(const Request& request, const Certificate& proof);

}  // namespace whowins::apps::cli
