#include "solve/board/board.hpp"

#include <algorithm>
#include <random>

#include "analysis/unproved.hpp"
#include "solve/board/drift.hpp"
#include "solve/board/ending_wins.hpp"
#include "solve/board/player.hpp"

namespace whowins::solve::board {
namespace {

// Every move looks at the tests, but only a search at the cases.
constexpr size_t kMaxTests = 8192;
constexpr size_t kMaxCases = 32768;
// Beyond these, finding dead cells or the least image costs more than it saves.
constexpr size_t kMostCubesForDeadCells = 1024;
constexpr size_t kMostImageWords = size_t{1} << 20;
constexpr i64 kMostWorkOnSymmetry = 30'000'000;
// The search over parts recurses, once for each move of a game.
constexpr int kLongestGameOfParts = 4096;
constexpr int kTrialGames = 12;
constexpr int kLongestTrialGame = 100;

class Builder {
public:
    Builder(const Ground& ground, Board& board, WorkLimit& allowance)
        : ground_(ground),
          d_(*ground.diagrams),
          board_(board),
          packing_(board.packing),
          allowance_(allowance),
          drift_(ground) {}

    void run(const Position& start, BoardWishes wishes) {
        board_.surely_ends = drift_.surely_ends();
        for (const GroundSide& side : ground_.sides) board_.sides.push_back(lower(side));
        board_.wins_or_draws =
            board_.convention.goal == Goal::Outcome && board_.convention.stuck == Result::Draw &&
            std::all_of(board_.sides.begin(), board_.sides.end(), [](const Board::Side& side) {
                return side.first_win == 0 && side.first_loss == side.end;
            });
        for (int cell = 0; cell < board_.layout.cells(); ++cell) {
            if (!drift_.sink(cell)) continue;
            packing_.fields[cell].write(board_.sinks.data(), *drift_.sink(cell));
            add_bits(board_.has_sink, cell);
        }
        const bool dead_cells = wishes.dead_cells && board_.has_sink != Words{} &&
                                live_.size() <= kMostCubesForDeadCells;
        const bool parts = wishes.parts && may_have_parts();
        if (dead_cells || parts) board_.live = Matcher(live_, packing_, allowance_);
        if (dead_cells) tabulate_reads();
        if (parts) tabulate_open_cells();
        if (dead_cells || parts) keep_what_pays(*board_.pack(start));
    }

private:
    void add_bits(Words& bits, int cell) const {
        bits[packing_.fields[cell].word] |= packing_.fields[cell].bits();
    }

    std::vector<Cube> tests_for(Ref condition) {
        return cover(d_, condition, condition, kMaxTests - tests_.size());
    }

    void add_test(const Cube& cube, Words reads, const Words& writes) {
        tests_.push_back(cube);
        live_.push_back(drift_.live(cube));
        bool writes_what_it_tests = false;
        for (const auto& [cell, codes] : cube) {
            allowance_.spend(d_.arity(cell));
            add_bits(reads, cell);
            const Field field = packing_.fields[cell];
            writes_what_it_tests = writes_what_it_tests || field.read(writes.data()) != 0;
            sinks_end_moves_ = sinks_end_moves_ && drift_.sink(cell) && !codes[*drift_.sink(cell)];
        }
        sinks_end_moves_ = sinks_end_moves_ && writes_what_it_tests;
        board_.reads.insert(board_.reads.end(), reads.begin(), reads.begin() + packing_.width);
        board_.writes.insert(board_.writes.end(), writes.begin(), writes.begin() + packing_.width);
    }

    // Returns where the cubes end.
    u32 add_tests(const std::vector<Ref>& conditions) {
        for (const Ref condition : conditions) {
            for (const Cube& cube : tests_for(condition)) add_test(cube, {}, {});
        }
        return tests_.size();
    }

    Board::Side lower(const GroundSide& from) {
        Board::Side side;
        tests_.clear();
        case_tests_.clear();
        for (const GroundSide::Ending& ending : from.endings)
            side.results.resize(add_tests(ending.conditions), ending.result);
        side.first_win = add_tests(from.faults);
        side.results.resize(side.first_win, Result::Continue);
        add_wins(from, side);
        side.first_draw = tests_.size();
        side.results.resize(side.first_draw, Result::Win);
        side.first_move = add_tests(from.draws);
        for (const GroundMove& move : from.moves) add_move(move, side);
        side.first_loss = tests_.size();
        side.end = add_tests(from.losses);
        side.tests = Matcher(tests_, packing_, allowance_);
        side.case_tests = Matcher(case_tests_, packing_, allowance_);
        return side;
    }

    // In a threat, the cells that make the move legal only have to be able to.
    void add_wins(const GroundSide& from, Board::Side& side) {
        std::vector<Cube> threats;
        for (size_t i = 0; i < from.wins.size(); ++i) {
            const std::vector<int> guarded = d_.cells_of(from.win_guards[i]);
            const auto is_guarded = [&](const Literal& literal) {
                return std::binary_search(guarded.begin(), guarded.end(), literal.cell);
            };
            const size_t first = tests_.size();
            add_tests({from.wins[i]});
            for (size_t cube = first; cube < tests_.size(); ++cube) {
                Cube& threat = threats.emplace_back(tests_[cube]);
                if (std::all_of(threat.begin(), threat.end(), is_guarded)) continue;
                for (Literal& literal : threat) {
                    if (is_guarded(literal)) literal = drift_.live(literal);
                }
            }
        }
        side.threats = Matcher(threats, packing_, allowance_);
        side.live_wins =
            Matcher({live_.end() - std::ssize(threats), live_.end()}, packing_, allowance_);
    }

    void add_move(const GroundMove& from, Board::Side& side) {
        Board::Move move{from.again, from.score, static_cast<u32>(side.lookups.size()), 0,
                         static_cast<u32>(side.cases.size())};
        Words replaced{};
        Words set{};
        Words reads{};
        Words writes{};
        if (board_.partizan) {
            replaced[0] = 1;
            set[0] = (board_.sides.size() + (from.again ? 0 : 1)) % 2;
        }
        for (const GroundMove::Change& change : from.changes) {
            add_bits(writes, change.cell);
            if (const std::optional<int> code = constant_of(change)) {
                add_bits(replaced, change.cell);
                packing_.fields[change.cell].write(set.data(), *code);
            } else if (const std::optional<int> source = add_lookup(change, side)) {
                add_bits(replaced, change.cell);
                add_bits(reads, *source);
            } else {
                add_cases(from, change, side, reads);
            }
        }
        move.end_lookup = side.lookups.size();
        move.end_case = side.cases.size();
        for (u32 i = 0; i < packing_.width; ++i) side.masks.push_back(~replaced[i]);
        side.masks.insert(side.masks.end(), set.begin(), set.begin() + packing_.width);
        for (const Cube& cube : tests_for(from.legal)) {
            add_test(cube, reads, writes);
            side.move_of.push_back(side.moves.size());
        }
        side.moves.push_back(move);
    }

    // Values outside the layout do not count: the game is over there, or a fault holds.
    std::optional<int> constant_of(const GroundMove::Change& change) {
        std::optional<int> only;
        for (const Ref leaf : d_.leaves_of(change.value)) {
            const int code = board_.layout.code_of(change.cell, d_.value(leaf));
            if (code >= 0 && only) return {};
            if (code >= 0) only = code;
        }
        return only.value_or(0);
    }

    // The one cell that decides the change, if there is one.
    std::optional<int> add_lookup(const GroundMove::Change& change, Board::Side& side) {
        for (const int source : d_.cells_of(change.value)) {
            const std::vector<Codes> outcomes = outcomes_by(ground_, change, source);
            if (std::any_of(outcomes.begin(), outcomes.end(),
                            [](const Codes& codes) { return codes.count() > 1; })) {
                continue;
            }
            side.lookups.push_back({packing_.fields[source], packing_.fields[change.cell],
                                    static_cast<u32>(side.codes.size())});
            for (const Codes& codes : outcomes) {
                int code = 0;
                while (codes.any() && !codes[code]) ++code;
                side.codes.push_back(code);
            }
            return source;
        }
        return {};
    }

    void add_cases(const GroundMove& move, const GroundMove::Change& change, Board::Side& side,
                   Words& reads) {
        for (const Ref leaf : d_.leaves_of(change.value)) {
            const int code = board_.layout.code_of(change.cell, d_.value(leaf));
            if (code < 0) continue;
            const Ref becomes =
                d_.without(d_.is(change.value, leaf), d_.literal(change.cell, Codes().set(code)));
            for (Cube& cube : cover(d_, becomes, d_.choose(move.legal, becomes, kTrue),
                                    kMaxCases - case_tests_.size())) {
                for (const Literal& literal : cube) add_bits(reads, literal.cell);
                case_tests_.push_back(std::move(cube));
                side.cases.push_back({packing_.fields[change.cell], static_cast<u8>(code)});
            }
        }
    }

    // A part is a position of its own, with every cell that it does not read at its sink. That ends
    // the moves of the other parts, if each tests a cell that it writes and no test allows a sink.
    bool may_have_parts() const {
        const Board::Side& side = board_.sides[0];
        const std::vector<int> arities = board_.layout.arities();
        int longest = 0;
        for (int cell = 0; cell < board_.layout.cells(); ++cell) {
            if (!drift_.sink(cell)) return false;
            longest += arities[cell] - 1;
        }
        return !board_.partizan && board_.convention.goal != Goal::Score &&
               board_.convention.stuck == Result::Loss && board_.surely_ends && sinks_end_moves_ &&
               longest <= kLongestGameOfParts && side.first_move == 0 &&
               side.first_loss == side.end &&
               std::none_of(side.moves.begin(), side.moves.end(),
                            [](const Board::Move& move) { return move.again; });
    }

    void tabulate_reads() {
        const u32 width = packing_.width;
        const size_t bytes = (live_.size() + 7) / 8;
        allowance_.spend(static_cast<i64>(bytes * 64 * width));
        board_.reads_by_byte.resize(bytes * 256 * width);
        for (size_t row = 0; row < bytes * 256; ++row) {
            if (row % 256 == 0) continue;
            const size_t cube = row / 256 * 8 + __builtin_ctzll(row);
            for (u32 i = 0; i < width && cube < live_.size(); ++i) {
                board_.reads_by_byte[row * width + i] =
                    board_.reads_by_byte[(row & (row - 1)) * width + i] |
                    board_.reads[cube * width + i];
            }
        }
    }

    void tabulate_open_cells() {
        for (const Chunk& chunk : packing_.chunks) {
            for (u32 row = 0; row < 256; ++row) {
                u8& open = board_.open_by_chunk.emplace_back();
                for (int cell = chunk.first_cell; cell < chunk.end_cell; ++cell) {
                    if (static_cast<int>(packing_.code_in(chunk, cell, row)) != drift_.sink(cell))
                        open |= packing_.fields[cell].bits() >> chunk.field.shift;
                }
            }
        }
    }

    // Both cost time at every position, so they stay only if a few random games show a use.
    void keep_what_pays(const Words& start) {
        Player<0> player(board_);
        std::minstd_rand random;
        bool has_dead_cells = false;
        bool has_parts = false;
        std::vector<Words> options;
        std::vector<u64> parts;
        for (int game = 0; game < kTrialGames; ++game) {
            options = {start};
            for (int move = 0; move < kLongestTrialGame && !options.empty(); ++move) {
                const Words position = options[random() % options.size()];
                options.clear();
                if (player.first_test(position.data()) < player.side(position.data()).first_draw)
                    break;
                player.each_move(position.data(), [&](u32, const u64* next) {
                    std::copy_n(next, packing_.width, options.emplace_back().begin());
                    return true;
                });
                allowance_.spend(50 + 4 * std::ssize(options));
                Words cleared = position;
                if (board_.clears_dead_cells()) player.clear_dead_cells(cleared.data());
                has_dead_cells = has_dead_cells || (cleared != position && !options.empty());
                parts.clear();
                has_parts =
                    has_parts || (board_.has_parts() && player.split(position.data(), parts) > 1);
            }
        }
        if (!has_dead_cells) board_.reads_by_byte = {};
        if (!has_parts) board_.open_by_chunk = {};
    }

    const Ground& ground_;
    Diagrams& d_;
    Board& board_;
    const Packing& packing_;
    WorkLimit& allowance_;
    Drift drift_;

    std::vector<Cube> tests_;
    std::vector<Cube> case_tests_;
    std::vector<Cube> live_;
    bool sinks_end_moves_ = true;
};

void tabulate_images(Board& board) {
    const Packing& packing = board.packing;
    const std::vector<Permutation>& permutations = board.symmetries.permutations;
    board.image_count =
        permutations.size() <= 1 ? permutations.size() : (permutations.size() + 3) / 4 * 4;
    const size_t row_words = size_t{packing.width} * board.image_count;
    board.images.resize(packing.chunks.size() * 256 * row_words);
    for (size_t index = 0; index < packing.chunks.size() && row_words > 0; ++index) {
        const Chunk& chunk = packing.chunks[index];
        for (u32 row = 0; row <= chunk.field.mask; ++row) {
            u64* const images = &board.images[(index * 256 + row) * row_words];
            for (u32 image = 0; image < board.image_count; ++image) {
                const Permutation& to = permutations[image % permutations.size()];
                for (int cell = chunk.first_cell; cell < chunk.end_cell; ++cell) {
                    const Field field = packing.fields[to[cell]];
                    images[field.word * board.image_count + image] |=
                        u64{packing.code_in(chunk, cell, row)} << field.shift;
                }
            }
        }
    }
}

}  // namespace

std::optional<Words> Board::pack(const Position& position) const {
    std::optional<std::vector<int>> codes = layout.codes_of(position);
    if (!codes) return {};
    const int turn = layout.takes_turns() ? turn_by_pieces(layout, *codes) : position.turn;
    if (turn == 1) exchange_colours(layout, *codes);
    Words key{static_cast<u64>(turn)};
    for (int cell = 0; cell < layout.cells(); ++cell)
        packing.fields[cell].write(key.data(), (*codes)[cell]);
    return key;
}

Position Board::unpack(const u64* key) const {
    std::vector<int> codes;
    codes.reserve(packing.fields.size());
    for (const Field field : packing.fields) codes.push_back(static_cast<int>(field.read(key)));
    const int turn = partizan ? static_cast<int>(key[0] & 1) : 0;
    if (turn == 1) exchange_colours(layout, codes);
    return {layout.state_of(codes), layout.takes_turns() ? 0 : turn};
}

std::shared_ptr<const Board> make_board(const Program& program, const Constants& constants,
                                        const Position& start, Convention convention,
                                        BoardWishes wishes, Meter& meter) {
    WorkLimit allowance(wishes.work, meter);
    Ground made = ground(program, constants, start, allowance);
    join_colours(made, start, wishes.colouring);
    if (wishes.look_ahead && convention.goal == Goal::Outcome) add_wins_by_endings(made);
    const bool partizan = made.sides.size() == 2;
    auto board = std::make_shared<Board>(
        Board{made.layout, Packing(made.layout.arities(), partizan), convention, partizan});
    Builder(made, *board, allowance).run(start, wishes);
    if (wishes.symmetry) {
        allowance.renew(std::min(wishes.work, kMostWorkOnSymmetry));
        const size_t words = 256 * board->packing.chunks.size() * board->packing.width;
        board->symmetries = find_symmetries(made, kMostImageWords / std::max<size_t>(words, 1));
        tabulate_images(*board);
    }
    return board;
}

}  // namespace whowins::solve::board
