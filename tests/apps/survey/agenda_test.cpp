#include "apps/survey/agenda.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <map>

#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

using survey::Look;

survey::Agenda agenda_of(int games, const std::vector<std::string>& machines) {
    return {[games, next = 0]() mutable {
                std::vector<std::string> some;
                while (next < games && some.size() < 50) some.push_back(std::to_string(next++));
                return some;
            },
            machines,
            {}};
}

TEST(SurveyAgenda, TheSlowestAtAGlanceGoesFirst) {
    survey::Agenda agenda = agenda_of(4, {"here"});
    const std::map<std::string, double> seconds = {{"0", 2}, {"1", 1}, {"2", 4}, {"3", 3}};
    std::vector<std::string> order;
    while (const std::optional<survey::Task> task = agenda.next()) {
        const std::string& game = task->games.at(0);
        std::optional<survey::Row> row;
        if (task->look == Look::Full) row = {game};
        for (const survey::Row& done : agenda.hear({0, {{row, seconds.at(game)}}}))
            order.push_back(done.game);
    }
    EXPECT_THAT(order, ::testing::ElementsAre("2", "3", "0", "1"));
}

// Game g needs the look g % 3, and every seventh kills its worker. Workers are also stopped from
// outside, and hand back the ends of their tasks.
survey::Reply pretend(const survey::Task& task) {
    if (one_in(10)) return {task.worker, {}, SIGTERM};
    survey::Reply reply{task.worker};
    for (const std::string& game : task.games) {
        if (std::stoi(game) % 7 == 0) return {task.worker, {}, SIGSEGV};
        const bool is_enough = static_cast<int>(task.look) >= std::stoi(game) % 3;
        reply.games.push_back({is_enough ? std::optional(survey::Row{game}) : std::nullopt, 1e-4});
        if (one_in(20)) break;
    }
    return reply;
}

std::string run_pretended(int games, const std::vector<std::string>& machines) {
    survey::Agenda agenda = agenda_of(games, machines);
    std::vector<survey::Task> running;
    std::vector<int> rows(games);
    for (;;) {
        while (std::optional<survey::Task> task = agenda.next()) {
            const std::string& machine = machines[task->worker];
            for (const survey::Task& other : running) {
                if (other.worker == task->worker) return "a worker has two tasks";
                if (machines[other.worker] == machine &&
                    std::max(other.look, task->look) == Look::Alone)
                    return "a game that should be alone is not";
            }
            if (task->sharers !=
                (task->look == Look::Alone ? 1 : std::ranges::count(machines, machine)))
                return "the memory is shared wrongly";
            running.push_back(std::move(*task));
        }
        if (agenda.is_idle()) break;
        std::swap(running.back(), running[pick(0, static_cast<int>(running.size()) - 1)]);
        for (const survey::Row& row : agenda.hear(pretend(running.back()))) {
            if ((row.status == survey::Status::Error) != (std::stoi(row.game) % 7 == 0))
                return "the wrong game is blamed: " + row.game;
            ++rows.at(std::stoi(row.game));
        }
        running.pop_back();
    }
    return std::ranges::count(rows, 1) == games ? "" : "a game has no row, or two";
}

TEST(SurveyAgenda, EveryGameGetsOneRowWhateverTheWorkersDo) {
    for_all(40, [] {
        std::vector<std::string> machines(pick(1, 6));
        for (std::string& machine : machines) machine = std::to_string(pick(1, 3));
        return run_pretended(pick(0, 300), machines);
    });
    // Enough to fill the queues.
    for_all(1, [] { return run_pretended(4 * survey::Agenda::kMaxWaiting, {"a", "a", "b"}); });
}

TEST(SurveyWire, ACutMessageIsRefused) {
    const survey::Row row{"m=1",        survey::Status::Conjecture, "n % 2", 2, 0, 99, "so", "",
                          {99, 1.5, {}}};
    const std::string bytes = survey::pack(survey::Reply{3, {{row, 0.5}, {}}});
    const auto reply = survey::unpack<survey::Reply>(bytes);
    EXPECT_EQ(reply.games.at(0).row->stopped_at.seconds, 1.5);
    EXPECT_FALSE(reply.games.at(1).row || reply.death);
    for (size_t size = 0; size < bytes.size(); ++size)
        EXPECT_THROW(survey::unpack<survey::Reply>(bytes.substr(0, size)), std::runtime_error);
}

}  // namespace
}  // namespace whowins::testing
