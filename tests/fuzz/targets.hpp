// What the fuzzers of fuzz/ run, and the tests replay. Each takes any bytes. It returns whether the
// parser took them, and throws only if whowins is at fault.
#pragma once

#include <string_view>

namespace whowins::fuzz {

bool rules(std::string_view bytes);
// The first line names an input of one of many types; the rest is its value, or its file.
bool values(std::string_view bytes);
bool data_files(std::string_view bytes);
// The bytes lack their checksum, which is added, so that the parser is reached.
bool checkpoints(std::string_view bytes);
bool certificates(std::string_view bytes);

}  // namespace whowins::fuzz
