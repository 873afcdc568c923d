// Keeps an output from replacing what the user cannot get back.
#pragma once

#include <string>

#include "apps/cli/request.hpp"

namespace whowins::apps::cli {

// How the file begins; empty if it is missing. Throws InputError if it cannot be read.
std::string head_of(const std::string& path, size_t bytes = 4096);

// Throws InputError if the path names an input or another output of the command.
void need_no_input(const Request& request, const char* option, const std::string& path);

// The same, and also if it cannot be written, or is a file that does not begin with `opening`.
void need_own_output(const Request& request, const char* option, const std::string& path,
                     std::string_view opening);

}  // namespace whowins::apps::cli
