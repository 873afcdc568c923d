// Takes a family through a crew of workers into a database.
#pragma once

#include "apps/survey/crew.hpp"
#include "apps/survey/family.hpp"
#include "apps/survey/store.hpp"

namespace whowins::apps::survey {

struct Advance {
    u64 games = 0;     // Of the family.
    u64 settled = 0;   // Before this run, among those that it has come to.
    u64 examined = 0;  // In this run.
};

struct Survey {
    GameFamily family;
    Plan plan;
    bool retries = false;
    // Both are optional. The first is called about ten times a second.
    std::function<void(const Advance&)> on_progress = {};
    std::function<void(const Row&)> on_row = {};
};

// Rows are saved once a second, and before it throws what the Budget or the Store does.
Advance conduct(const Survey& survey, Workers& crew, Store& store, Budget& budget);

}  // namespace whowins::apps::survey
