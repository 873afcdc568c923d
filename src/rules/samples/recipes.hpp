// Inputs that fit together, as random ones seldom do: a count and a tree with so many vertices, a
// permutation and a place in it, a grid.
#pragma once

#include <random>

#include "rules/samples/shape.hpp"

namespace whowins::rules::samples {

// The number `recipe` decides what each input is, whatever the size: the size itself, a vertex, a
// tree and so on. `noise` decides which one of that kind it is. `any` makes the parts that the
// recipe leaves open.
Pick follow_recipe(const Shape& inputs, u64 recipe, u64 size, std::mt19937_64& noise,
                   FunctionRef<Pick(const Shape&)> any);

}  // namespace whowins::rules::samples
