// Lists of numbers in files, as editors and spreadsheets save them: any line ends, a byte order
// mark, UTF-16, title lines, comments, empty rows and cells, quotes, and other columns.
#pragma once

#include <optional>
#include <string>

#include "input/inputs.hpp"

namespace whowins {

// The list called `name`. Nothing if the file holds an expression in place of numbers. Throws
// InputError or LimitError.
std::optional<Buffer<i64>> read_number_file(const std::string& path, std::string_view bytes,
                                            const std::string& name, Meter& meter,
                                            const Notify& notify);

// A list with a list for each line. `row` is the type that each has to fit.
Value read_number_rows(const Source& source, const Type& row, Meter& meter, const Notify& notify);

// Whether a comma stands where only a thousands mark would, as in "1,000".
bool has_thousands_commas(std::string_view text);

}  // namespace whowins
