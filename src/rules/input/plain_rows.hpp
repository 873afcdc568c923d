// The fast readers, for a long file that is nothing but rows of one width. They give nothing for
// any file in which the careful readers could see something else.
#pragma once

#include <memory>
#include <optional>

#include "base/budget.hpp"
#include "rules/lang/value.hpp"

namespace whowins::rules {

// `type` is that of the whole list.
std::optional<Value> read_plain_rows(const std::shared_ptr<const Buffer<char>>& file,
                                     const Type& type, Meter& meter);

}  // namespace whowins::rules
