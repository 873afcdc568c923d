// Retrograde analysis of graphs, against values and distances found by repeating.
#include <gtest/gtest.h>

#include <random>

#include "solve/engine/engine.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

// Moves are made up from the seed. Some keys are short and some long.
class Graph final : public ByteGame {
public:
    struct Edge {
        Result result;
        bool again;
        u32 target;
    };
    struct Node {
        Result ending = Result::Continue;
        std::vector<Edge> edges;
    };

    Graph(u32 size, u32 seed) : nodes(size) {
        std::mt19937 random(seed);
        const auto result = [&](u32 rarity) {
            constexpr std::array kResults = {Result::Win, Result::Loss, Result::Loss, Result::Draw};
            return random() % rarity == 0 ? kResults.at(random() % 4) : Result::Continue;
        };
        for (u32 node = 0; node < size; ++node) {
            nodes[node].ending = result(40);
            for (u32 left = random() % 30 == 0 ? 0 : 1 + random() % 3; left > 0; --left) {
                const u32 target = random() % 3 == 0 ? node + random() % 3 : random();
                nodes[node].edges.push_back({result(40), random() % 8 == 0, target % size});
            }
        }
    }

    static std::string key(u32 node) { return std::to_string(node) + std::string(node % 5, ' '); }

    Result expand(Key position, Visit visit) override {
        const Node& node = nodes[std::stoul(std::string(position))];
        if (node.ending != Result::Continue) return node.ending;
        for (const Edge& edge : node.edges) {
            const std::string next = key(edge.target);
            const rt::Bytes part = bytes_of(next);
            if (!visit(
                    {edge.result, edge.again, 0, &part, edge.result == Result::Continue ? 1 : 0}))
                break;
        }
        return Result::Continue;
    }
    std::string show(Key position) override { return std::string(position); }

    std::vector<Node> nodes;
};

struct Solved {
    i64 value = 0;
    i64 distance = 0;

    bool operator==(const Solved&) const = default;
};

// Round d settles what is decided within d moves.
std::vector<Solved> by_repeating(const Graph& graph, Convention terms) {
    std::vector<Solved> solved(graph.nodes.size());
    std::vector<u32> open;
    for (u32 node = 0; node < solved.size(); ++node) {
        const auto& [ending, edges] = graph.nodes[node];
        if (ending == Result::Continue && !edges.empty()) {
            open.push_back(node);
        } else {
            solved[node].value = terms.value_of(ending == Result::Continue ? terms.stuck : ending);
        }
    }
    for (i64 round = 1;; ++round) {
        const size_t settled = std::erase_if(open, [&](u32 node) {
            i64 best = -1;
            for (const Graph::Edge& edge : graph.nodes[node].edges) {
                const Solved next = solved[edge.target];
                best = std::max(best, edge.result != Result::Continue ? terms.value_of(edge.result)
                                      : next.distance == round        ? 0
                                      : edge.again                    ? next.value
                                                                      : -next.value);
            }
            if (best != 0) solved[node] = {best, round};
            return best != 0;
        });
        if (settled == 0) return solved;
    }
}

// Asks about every node, so that later questions meet the answers to earlier ones.
void check(u32 size, u32 seed, Result stuck) {
    Graph graph(size, seed);
    const Convention terms{Goal::Outcome, stuck};
    const std::vector<Solved> expected = by_repeating(graph, terms);
    Budget budget;
    Meter meter(budget);
    const std::unique_ptr<Engine> engine = make_bottom_up(graph, terms, meter);
    for (u32 node = 0; node < size; ++node) {
        const std::string key = Graph::key(node);
        const i64 value = engine->value(key);
        ASSERT_TRUE((Solved{value, engine->distance(key)} == expected[node]))
            << "node " << node << " of " << size << ", seed " << seed;
        ASSERT_EQ(engine->known(key), value);
    }
    EXPECT_FALSE(engine->known("nowhere"));
}

TEST(Retrograde, DistancesAreThoseOfTheQuickestWinAgainstTheSlowestLoss) {
    for (u32 seed = 0; seed < 600; ++seed)
        check(1 + seed / 2, seed, std::array{Result::Loss, Result::Win, Result::Draw}.at(seed % 3));
}

// Large enough for wide buckets, long gaps between sources, and the fetching of a large index.
TEST(Retrograde, ALargeGraph) { check(400'000, 1, Result::Loss); }

TEST(Retrograde, TheWinnerHurriesAndTheLoserHoldsOut) {
    const char* rules =
        "param graph: list[list]\nstate at: int = 0\nmove go(to in graph[at]): at = to";
    // From 0, the moves to 1 and 2 both win, in 7 and 5 moves. At 2 the loser has 3 and 4.
    const Words inputs = {"graph=[[0,1,2],[7],[3,4],[9],[5],[6],[9],[8],[4],[]]"};
    JobOptions options = interpreted();
    options.method = Method::Table;
    std::vector<std::string> names;
    for (const PlayedMove& move : ask(rules, inputs, options, {.line = true}).line)
        names.push_back(move.name);
    EXPECT_EQ(names, (Words{"go(2)", "go(4)", "go(5)", "go(6)", "go(9)"}));
}

}  // namespace
}  // namespace whowins::testing
