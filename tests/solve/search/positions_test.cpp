// On one thread, a search visits the same positions in every run. A change that should not touch
// the search leaves positions.tsv alone; one that does updates it, from what this test prints.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "support/ask.hpp"
#include "support/paths.hpp"

namespace whowins::testing {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
    return pieces;
}

struct Case {
    std::string line;
    std::string game;
    Words inputs;
    JobOptions options = interpreted();
    std::string answer;
    u64 positions = 0;
};

std::vector<Case> cases() {
    std::vector<Case> all;
    std::ifstream file(project_root() + "/tests/solve/search/positions.tsv");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        const std::vector<std::string> fields = split(line, '\t');
        Case& one = all.emplace_back();
        one.line = line;
        one.game = fields.at(0);
        one.inputs = split(fields.at(1), ' ');
        if (fields.at(2) == "rules") one.options = compiled();
        if (fields.at(2) != "regions")
            one.options.without.insert({Shortcut::Regions, Shortcut::Quotients});
        one.answer = fields.at(3);
        one.options.grundy = one.answer.starts_with("grundy");
        one.positions = std::stoull(fields.at(4));
    }
    return all;
}

struct Run {
    Answer answer;
    u64 positions;
};

Run run(const Case& one, int threads) {
    Limits limits;
    limits.threads = threads;
    Budget budget(limits);
    PlannedJob job(program_of(one.game), without_laws(one.options), budget);
    const Answer answer = answer_for(job, read_inputs(job.program(), one.inputs, false, budget));
    return {answer, budget.positions()};
}

std::string text_of(const Verdict& verdict) {
    if (verdict.grundy) return "grundy " + std::to_string(*verdict.grundy);
    return verdict.score ? "score " + std::to_string(*verdict.score)
                         : std::string(verdict.outcome_name());
}

TEST(Positions, AreAsRecorded) {
    const std::vector<Case> all = cases();
    ASSERT_GT(all.size(), 10U);
    for (const Case& one : all) {
        const auto [answer, positions] = run(one, 1);
        EXPECT_EQ(text_of(answer.verdict), one.answer) << one.line;
        EXPECT_EQ(positions, one.positions) << one.line;
    }
}

TEST(Positions, ThreadsChangeNeitherTheValueNorTheMove) {
    for (Case& one : cases()) {
        const Answer alone = run(one, 1).answer;
        one.options.tuning.positions_alone = 100;
        const Answer together = run(one, 3).answer;
        EXPECT_EQ(together.verdict, alone.verdict) << one.line;
        EXPECT_EQ(together.move, alone.move) << one.line;
    }
}

// Four in a row, with each player's stones in a variable of their own.
constexpr const char* kExchangingRules = R"(param w: int
state mine: list = [0] * (w * 4)
state theirs: list = [0] * (w * 4)
stuck draws
def has(x, y) = 0 <= x < w and 0 <= y < 4 and mine[y * w + x] == 1
let steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
move put(x in 0..w-1, y in 0..3) if mine[y * w + x] + theirs[y * w + x] == 0:
    mine[y * w + x] = 1
    win if any(all(has(x + i * dx, y + i * dy) for i in -b..3-b) for dx, dy in steps for b in 0..3)
    mine, theirs = theirs, mine
)";

TEST(Positions, EachTechniqueSavesSome) {
    const std::vector<std::tuple<Shortcut, const char*, Words>> uses = {
        {Shortcut::AlphaBeta, "connect-four", {"width=4", "height=4"}},
        {Shortcut::TableCuts, "chomp", {"rows=6", "cols=8"}},
        {Shortcut::LookAhead, "mnk", {"m=4", "n=3", "k=3"}},
        {Shortcut::Ordering, "domineering", {"rows=5", "cols=5"}},
        {Shortcut::History, "treblecross", {"n=26"}},
        {Shortcut::Symmetry, "misere-nim", {"heaps=5,6,7,8,12"}},
        {Shortcut::Parts, "cram", {"rows=3", "cols=9"}},
        {Shortcut::Colours, kExchangingRules, {"w=4"}},
        {Shortcut::NullWindows, "dots-and-boxes", {"rows=2", "cols=4"}},
        {Shortcut::DeadCells, "col", {"rows=4", "cols=4"}},
    };
    for (const auto& [shortcut, game, inputs] : uses) {
        Case one{"", game, inputs, interpreted(), "", 0};
        one.options.without.insert(Shortcut::Regions);
        if (shortcut == Shortcut::DeadCells) one.options.without.insert(Shortcut::Colours);
        const auto with = run(one, 1);
        one.options.without.insert(shortcut);
        const auto without = run(one, 1);
        EXPECT_EQ(with.answer.verdict, without.answer.verdict) << game;
        EXPECT_LT(with.positions, without.positions) << game;
    }
}

TEST(Positions, ASearchGoesOnWhenItsTableIsFull) {
    Limits limits;
    limits.bytes = 6 << 20;
    limits.threads = 1;
    Budget budget(limits);
    PlannedJob job(program_of("connect-four"), without_laws(interpreted()), budget);
    const Answer answer =
        answer_for(job, read_inputs(job.program(), {"width=6", "height=4"}, false, budget));
    EXPECT_EQ(answer.verdict.outcome, -1);
    EXPECT_THAT(sentences_of(job.facts()), ::testing::Contains(::testing::HasSubstr("forgot")));
}

}  // namespace
}  // namespace whowins::testing
