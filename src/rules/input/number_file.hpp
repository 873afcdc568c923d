// Lists of numbers in files, as editors, spreadsheets and judges write them. A file that could be
// meant in two ways is an InputError.
#pragma once

#include "rules/input/inputs.hpp"

namespace whowins::rules {

// The list called `name`, by the fast reader. Nothing unless the file is long, and plain numbers
// after its titles.
std::optional<Buffer<i64>> read_long_list(const std::string& path, std::string_view bytes,
                                          const std::string& name, Budget& budget);
Buffer<i64> read_number_list(const Source& source, const std::string& name, Meter& meter);

// A list with a list for each line. `row` is the type that each has to fit.
Value read_number_rows(const Source& source, const Type& row, Meter& meter);

}  // namespace whowins::rules
