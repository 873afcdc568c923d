#include "laws/guess/pieces.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "laws/guess/polynomial.hpp"
#include "laws/guess/separate.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxPieces = 4;
constexpr size_t kPiecesTried = 4;
constexpr int kCheapPiece = 4;
constexpr i64 kMaxModulus = 8;
constexpr i64 kMaxConstant = 8;
constexpr i64 kMaxLookupModulus = 24;
constexpr i64 kMaxCells = 100;
constexpr i64 kMinRowsPerCell = 4;
constexpr int kLookupCost = 12;

// Each term with the rows where it is right, in the guise of a Condition.
class Pieces {
public:
    Pieces(const Table& table, const Features& features, const Conditions& conditions, i64& work)
        : table_(table), conditions_(conditions), work_(work) {
        const Column& wanted = table.wanted();
        for (i64 number = table.is_of_scores() ? -2 : 0; number <= kMaxConstant; ++number)
            add({number, std::vector<i64>(wanted.values.size(), number)});
        const bool is_shaped = table.evidence().family().is_shaped();
        for (const Column& x : features.all()) {
            if (is_shaped && x.term.cost > kCheapPiece) {
                add(x);
                continue;
            }
            for (const i64 shift : {0, 1, -1, 2, -2}) add(x + shift);
            for (i64 modulus = 2; modulus <= (x.term.cost <= kCheapPiece ? kMaxModulus : 3);
                 ++modulus) {
                add(x % modulus);
                if (x.term.cost <= kCheapPiece) add((x + 1) % modulus);
                if (x.term.cost <= kCheapPiece) add((x - 1) % modulus);
            }
        }
        if (features.tier() < kTiers) return;
        if (const std::optional<Candidate> fit =
                fit_value(features.bases(), 3, wanted, table.all()))
            add(table.evaluate(*fit));
    }

    std::optional<Guess> find(const Rows& rows, int bound, int pieces) {
        std::vector<std::pair<double, const Condition*>> ranked;
        std::optional<Guess> best;
        for (const Condition& piece : pieces_) {
            if (piece.cost >= bound) continue;
            const auto right = static_cast<double>((piece.rows & rows).count());
            if ((rows & ~piece.rows).none()) {
                best = Guess{piece.term, piece.cost};
                bound = piece.cost;
            } else if (right > 0) {
                ranked.emplace_back(-right / (piece.cost + 6), &piece);
            }
        }
        work_ -= 4 * std::ssize(pieces_);
        std::ranges::sort(ranked);
        for (size_t i = 0; i < std::min(kPiecesTried, ranked.size()) && pieces > 1 && work_ > 0;
             ++i) {
            if (std::optional<Guess> found =
                    beginning_with(*ranked[i].second, rows, bound, pieces)) {
                bound = found->cost;
                best = std::move(found);
            }
        }
        return best;
    }

private:
    void add(const Column& value) {
        table_.meter().spend(kMaxRows / 16);
        if (!value.is_valid()) return;
        const Rows right = rows_of(combine(Op::Equal, value, table_.wanted()));
        if (right.any()) pieces_.push_back({value.term, right, value.term.cost});
    }

    // Where the rest is right too, the condition may go either way.
    std::optional<Guess> beginning_with(const Condition& piece, const Rows& rows, int bound,
                                        int pieces) {
        constexpr int kLeastChoice = 5;
        const Rows wrong = rows & ~piece.rows;
        const std::optional<Guess> rest =
            find(wrong, bound - piece.cost - kLeastChoice, pieces - 1);
        if (!rest) return {};
        const Column others = table_.evaluate(rest->term);
        if (!others.is_valid()) return {};
        const Rows needed = rows & ~rows_of(combine(Op::Equal, others, table_.wanted()));
        const int spent = piece.cost + rest->cost + 2;
        const std::optional<Condition> condition =
            separate(conditions_.all(), needed, wrong, bound - spent, work_, table_);
        if (!condition) return {};
        return Guess{Candidate::choose(condition->term, piece.term, rest->term),
                     spent + condition->cost};
    }

    const Table& table_;
    const Conditions& conditions_;
    i64& work_;
    std::vector<Condition> pieces_;
};

// What the table wants at each index, if every index occurs and decides it.
std::optional<std::vector<i64>> cells_by(const Column& index, i64 count, const Table& table) {
    table.meter().spend(kMaxRows / 16);
    if (count * kMinRowsPerCell > std::ssize(index.values)) return {};
    std::vector<i64> cells(count, -1);
    for (size_t row = 0; row < index.values.size(); ++row) {
        i64& cell = cells[index.values[row]];
        if (cell >= 0 && cell != table.wanted().values[row]) return {};
        cell = table.wanted().values[row];
    }
    return std::ranges::count(cells, -1) == 0 ? std::optional(cells) : std::nullopt;
}

std::optional<Candidate> grid_of(const Column& x, i64 height, const Column& y, i64 width,
                                 const Table& table) {
    const auto cells = cells_by(width * (x % height) + y % width, height * width, table);
    if (!cells) return {};
    std::vector<ExprPtr> rows;
    for (auto row = cells->begin(); row != cells->end(); row += width)
        rows.push_back(list_of({row, row + width}));
    const Candidate grid(gather(Op::ListOf, kIntList.list_of(), {}, std::move(rows)), 0);
    return grid.element(x.term % height)
        .element(y.term % width)
        .priced(kLookupCost + static_cast<int>(cells->size()) / 4);
}

}  // namespace

std::optional<Guess> fit_pieces(const Table& table, const Features& features,
                                const Conditions& conditions, int bound, i64& work) {
    return Pieces(table, features, conditions, work).find(table.all(), bound, kMaxPieces);
}

std::optional<Guess> fit_lookup(const Table& table, const Features& features) {
    std::optional<Candidate> best;
    const auto offer = [&](const std::optional<Candidate>& term) {
        if (term && (!best || term->cost < best->cost)) best = term;
    };
    for (const Column& x : features.all()) {
        for (i64 modulus = 2; modulus <= kMaxLookupModulus && x.term.cost <= kCheapPiece;
             ++modulus) {
            if (const auto cells = cells_by(x % modulus, modulus, table))
                offer(Candidate::of_list(*cells).element(x.term % modulus));
        }
    }
    const std::vector<Column>& bases = features.bases();
    for (i64 height = 2; height <= kMaxLookupModulus && bases.size() == 2; ++height) {
        for (i64 width = 2; width <= std::min(kMaxLookupModulus, kMaxCells / height); ++width)
            offer(grid_of(bases[0], height, bases[1], width, table));
    }
    if (!best) return {};
    return Guess{table.is_of_numbers() ? *best : equal(*best, 1), best->cost};
}

}  // namespace whowins::laws
