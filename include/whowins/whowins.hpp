// All of the library. docs/library.md is its manual.
#pragma once

#include "whowins/catalog.hpp"
#include "whowins/game_solver.hpp"
#include "whowins/question.hpp"
