#include "whowins/game_solver.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "support/ask.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"
#include "whowins/question.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

// Any game on a few numbered positions, as a struct and as rules.
struct GraphGame {
    using Position = int;
    struct Edge {
        std::vector<int> to;
        Effect effect;
        Outcome ending = Outcome::None;
    };

    Outcome ending(int at) const { return endings[at]; }
    void moves(int at, Moves<GraphGame>& moves) const {
        for (const Edge& edge : edges[at]) {
            if (edge.ending != Outcome::None) {
                moves.end(edge.ending);
            } else if (splits) {
                moves.split(edge.to);
            } else {
                moves.to(edge.to[0], edge.effect);
            }
        }
    }
    static std::string show(int at) { return "place " + std::to_string(at); }

    std::string rules() const {
        const auto word = [](Outcome outcome) {
            return outcome == Outcome::Win ? "win" : outcome == Outcome::Loss ? "lose" : "draw";
        };
        std::string text = "state at: int\n";
        if (stuck == Outcome::Win) text += "stuck wins\n";
        if (stuck == Outcome::Draw) text += "stuck draws\n";
        text +=
            scoring ? "move never if false:\n    score 0\n" : "move never if false:\n    at = 0\n";
        for (size_t at = 0; at < edges.size(); ++at) {
            if (endings[at] != Outcome::None)
                text += fmt::format("{} if at == {}\n", word(endings[at]), at);
            for (size_t i = 0; i < edges[at].size(); ++i) {
                const Edge& edge = edges[at][i];
                text += fmt::format("move m{0}_{1} if at == {0}:\n    ", at, i);
                text += edge.ending != Outcome::None ? word(edge.ending)
                        : splits ? fmt::format("split {}, {}", edge.to[0], edge.to[1])
                                 : fmt::format("at = {}", edge.to[0]);
                if (edge.effect.points != 0)
                    text += fmt::format("\n    score {}", edge.effect.points);
                text += edge.effect.again ? "\n    again\n" : "\n";
            }
        }
        return text;
    }

    std::vector<std::vector<Edge>> edges;
    std::vector<Outcome> endings;
    Outcome stuck = Outcome::Loss;
    bool scoring = false;
    bool splits = false;
};

GraphGame random_graph_game() {
    GraphGame game;
    const int kind = pick(0, 3);
    game.scoring = kind == 1;
    game.splits = kind == 2;
    const bool has_endings = kind == 0 || kind == 3;
    const auto some_ending = [&] {
        return has_endings && one_in(8) ? static_cast<Outcome>(pick(1, 3)) : Outcome::None;
    };
    if (has_endings) game.stuck = static_cast<Outcome>(pick(1, 3));
    const int size = pick(1, 9);
    game.edges.resize(size);
    for (int at = 0; at < size; ++at) {
        game.endings.push_back(some_ending());
        const int last = kind == 3 ? size - 1 : at - 1;
        for (int count = last < 0 ? 0 : pick(0, 3); count > 0; --count) {
            GraphGame::Edge edge{{pick(0, last)}, {}, some_ending()};
            if (game.splits) edge.to.push_back(pick(0, last));
            if (game.scoring) edge.effect.points = pick(-3, 3);
            edge.effect.again = !game.splits && edge.ending == Outcome::None && one_in(5);
            game.edges[at].push_back(edge);
        }
    }
    return game;
}

TEST(CppGames, AgreeWithTheSameGamesAsRules) {
    for_all(300, [] {
        const GraphGame game = random_graph_game();
        const Rules rules = Rules::from_text(game.rules());
        const Method method = static_cast<Method>(pick(0, 4));
        GameSolver solver(game, {.method = method}, {.threads = pick(1, 3)});
        for (int at = static_cast<int>(game.edges.size()); at-- > 0;) {
            const Answer wanted = Question(rules, {fmt::format("at={}", at)},
                                           {.method = Method::Reference, .grundy = game.splits})
                                      .solve({.moves = true});
            const auto best = solver.best_move(at);
            bool agrees =
                solver.value(at) == wanted.verdict && best.has_value() == wanted.move.has_value();
            const auto moves = solver.moves(at);
            agrees = agrees && std::ranges::equal(moves, wanted.moves, {}, &GameMove<int>::verdict,
                                                  &ValuedMove::verdict);
            if (agrees && best) {
                const GraphGame::Edge& edge = game.edges[at][best->index];
                agrees = best->verdict == moves[best->index].verdict &&
                         best->verdict.outcome == wanted.verdict.outcome &&
                         best->verdict.score == wanted.verdict.score &&
                         (edge.ending != Outcome::None || best->next == edge.to);
            }
            if (!agrees)
                return fmt::format("at={}, method {}\n{}", at, static_cast<int>(method),
                                   game.rules());
        }
        return std::string();
    });
}

GraphGame graph_of(const std::vector<std::vector<int>>& next) {
    GraphGame game;
    for (const std::vector<int>& targets : next) {
        game.endings.push_back(Outcome::None);
        game.edges.emplace_back();
        for (const int target : targets) game.edges.back().push_back({{target}, {}});
    }
    return game;
}

TEST(CppGames, WithATableTheWinnerMakesProgress) {
    // From 2, both moves win, but the first only goes round.
    GameSolver solver(graph_of({{}, {2}, {1, 0}}), {.method = Method::Table});
    EXPECT_EQ(solver.best_move(2)->index, 1);
    GameSolver drawn(graph_of({{1}, {0}}));
    EXPECT_EQ(drawn.value(0).outcome, 0);
    EXPECT_EQ(drawn.method().name(), "retrograde");
}

TEST(CppGames, MovesThatDoNotSuitTheGameAreRefused) {
    const auto refusal = [](const GraphGame& game, const Options& options = {}) {
        return error_of([&] { GameSolver(game, options).value(1); });
    };
    GraphGame game = graph_of({{}, {0}});
    game.edges[1][0].effect.points = 1;
    EXPECT_THAT(refusal(game), AllOf(HasSubstr("scoring = true"), HasSubstr("at place 1")));
    game.edges[1][0].effect = {.again = true};
    EXPECT_THAT(refusal(game, {.grundy = true}), HasSubstr("same player"));
    game = graph_of({{}, {0}});
    game.endings[0] = Outcome::Win;
    EXPECT_THAT(refusal(game, {.grundy = true}), HasSubstr("only ending"));
    EXPECT_THAT(refusal(game, {.grundy = true, .misere = true}), HasSubstr("stuck player"));
    EXPECT_THAT(refusal(game, {.method = Method::Law}), HasSubstr("no laws"));
    EXPECT_THAT(refusal(graph_of({{1}, {0}}), {.grundy = true}), HasSubstr("-> place"));
}

struct Stones {
    using Position = int;
    static void moves(int n, Moves<Stones>& moves) {
        for (const int k : {1, 3, 4}) {
            if (k <= n) moves.to(n - k);
        }
    }
};

TEST(CppGames, LongPlayNeedsNoDeepStack) {
    GameSolver solver(Stones{}, {}, {.bytes = 200 << 20});
    for (const int n : {2'000'000, 2'000'002, 2'000'004})
        EXPECT_EQ(solver.value(n).outcome, n % 7 == 0 || n % 7 == 2 ? -1 : 1) << n;
}

struct SortedNim {
    using Position = std::vector<short>;
    void moves(const Position& heaps, Moves<SortedNim>& moves) const {
        for (size_t i = 0; i < heaps.size(); ++i) {
            for (short left = 0; left < heaps[i]; ++left) {
                if (left == faulty_at) throw std::runtime_error("the user's own");
                Position next = heaps;
                next[i] = left;
                std::erase(next, 0);
                std::ranges::sort(next);
                if (!moves.to(next)) return;
            }
        }
    }
    int faulty_at = -1;
};

// Take one stone from either of two heaps.
struct OneByOne {
    using Position = std::array<int, 2>;
    static void moves(Position heaps, Moves<OneByOne>& moves) {
        if (heaps[0] > 0) moves.to({heaps[0] - 1, heaps[1]});
        if (heaps[1] > 0) moves.to({heaps[0], heaps[1] - 1});
    }
};

TEST(CppGames, ThreadsShareTheSearch) {
    GameSolver solver(OneByOne{}, {.grundy = true}, {.threads = 3});
    EXPECT_EQ(solver.value({150, 221}).grundy, 1);
    EXPECT_GT(solver.statistics().positions, 30'000);  // Enough for the threads to join.
}

TEST(CppGames, PositionsMayHaveAnyLength) {
    GameSolver solver(SortedNim{});
    EXPECT_EQ(solver.value({}).outcome, -1);
    EXPECT_EQ(solver.value({1, 1, 2, 2, 3, 5, 6}).outcome, -1);
    EXPECT_EQ(solver.best_move({3, 5, 7})->next[0], (SortedNim::Position{2, 5, 7}));
    EXPECT_EQ(GameSolver(SortedNim{}, {.misere = true}).value({1, 1, 1}).outcome, -1);
}

TEST(CppGames, AnExceptionPassesThroughAndTheSolverGoesOn) {
    GameSolver solver(SortedNim{.faulty_at = 4});
    EXPECT_THROW(solver.value({5, 5}), std::runtime_error);
    EXPECT_EQ(solver.value({3, 3}).outcome, -1);
    std::atomic<bool> cancel = true;
    GameSolver stopped(SortedNim{}, {}, {.cancel = &cancel});
    EXPECT_THROW(stopped.value({3, 4}), Cancelled);
    cancel = false;
    EXPECT_EQ(stopped.value({3, 4}).outcome, 1);
}

struct Letters {
    using Position = std::set<char>;
    static std::string encode(const Position& left) { return {left.begin(), left.end()}; }
    static Position decode(std::string_view bytes) { return {bytes.begin(), bytes.end()}; }
    static void moves(const Position& left, Moves<Letters>& moves) {
        for (const char letter : left) {
            Position next = left;
            next.erase(letter);
            moves.to(next);
        }
    }
};

TEST(CppGames, AGameMayEncodeItsOwnPositions) {
    GameSolver solver(Letters{});
    EXPECT_EQ(solver.value({'a', 'b'}).outcome, -1);
    EXPECT_EQ(solver.best_move({'a', 'b', 'c'})->next[0].size(), 2);
}

TEST(CppGames, AStructThatIsNoGameGetsOneReadableCompileError) {
    const std::string moves = "void moves(const Position&, whowins::Moves<G>&) const {}";
    const std::map<std::string, std::string> faults = {
        {"", "needs a type 'Position'"},
        {"using Position = int; void moves(int, whowins::Moves<G>&) {}", "needs 'void moves("},
        {"struct Position { char a; int b; };" + moves, "with no padding"},
        {"using Position = int; bool ending(int) const;" + moves, "'ending' has to be"},
        {"using Position = int; int scoring = 1;" + moves, "'scoring' has to be"}};
    std::string source = "#include <whowins/game_solver.hpp>\n";
    int count = 0;
    for (const auto& [members, words] : faults) {
        source += fmt::format(
            "namespace n{} {{ struct G {{ {} }};\n"
            "void f() {{ whowins::GameSolver<G> s(G{{}}); s.best_move({{}}); }} }}\n",
            count++, members);
    }
    const Scratch scratch;
    const Finished compiled = shell("c++ -std=c++20 -fsyntax-only -Iinclude " +
                                    scratch.write("faults.cpp", source) + " 2>&1 | grep error:");
    for (const auto& [members, words] : faults) EXPECT_THAT(compiled.out, HasSubstr(words));
    EXPECT_EQ(std::ranges::count(compiled.out, '\n'), count) << compiled.out;
}

}  // namespace
}  // namespace whowins::testing
