// All of the library. docs/library.md is its manual.
#pragma once

#include "whowins/catalog.hpp"
#include "whowins/game_solver.hpp"
#include "whowins/play.hpp"
#include "whowins/question.hpp"
#include "whowins/requests.hpp"
