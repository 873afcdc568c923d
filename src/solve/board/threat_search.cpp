// Boards on which the players race to complete a winning line.
//
// Each search asks one question of yes or no: whether the player to move wins, or whether that
// player holds a draw. A move that allows a win at once is never made, so a position with a threat
// in it has one move or none, and needs no entry in the table. A player who has no line left cannot
// win. Threads share the table, and keep apart by the signs of a Crew.
#include "solve/board/board_engines.hpp"
#include "solve/board/player.hpp"
#include "solve/board/threat_tables.hpp"
#include "solve/search/helpers.hpp"
#include "solve/search/short_table.hpp"

namespace whowins::solve::board {
namespace {

// What counts for a move, in the position that it leaves: the wins that lack only the move itself,
// the opponent's open lines and replies, and at most this much for its merit so far. A player who
// only has to hold a draw also likes to leave few lines of any kind.
constexpr int kForThreat = 600;
constexpr int kForReplyLine = -20;
constexpr int kForReply = -64;
constexpr int kForMerit = 100;
constexpr int kForOwnLineInDefence = -15;
constexpr int kMostMerit = 1 << 14;

constexpr u64 kPositionsBetweenChecks = 512;
// A position gets a sign if those at its depth have lately taken this many positions.
constexpr u64 kWorthASign = 100;
constexpr size_t kNoDepth = ~size_t{0};

// The table has to grow, which it does while no thread searches.
struct TimeToGrow {};

// The question is whether the player to move gets at least this outcome: 0 or 1.
using Aim = int;

// The facts of an entry are: no win, no draw, a draw, a win.
constexpr u32 fact_of(Aim aim, bool holds) {
    return holds ? (aim == 1 ? 12 : 4) : (aim == 1 ? 1 : 3);
}

constexpr std::optional<bool> told_by(u32 facts, Aim aim) {
    if ((facts & (aim == 1 ? 9 : 6)) == 0) return {};
    return (facts & (aim == 1 ? 8 : 4)) != 0;
}

struct Shared {
    Shared(BoardGame game, const Tuning& given, Budget& budget)
        : setting(std::move(game)),
          tuning(given),
          tables{ThreatTables(*setting.board, 0), ThreatTables(*setting.board, 1)},
          table(budget, tuning.table_bytes),
          crew(budget, 0) {}

    BoardGame setting;
    Tuning tuning;
    std::array<ThreatTables, 2> tables;
    ShortTable table;
    Crew crew;
};

// A position in which the player to move cannot win at once.
struct Child {
    u64 key;
    u64 moves;  // Its legal moves, by their cubes.
    u64 entry;  // The scrambled key of its least image.
    int rank;
    u32 id;
};

class ThreatSearcher {
public:
    ThreatSearcher(Shared& shared, Meter& meter)
        : shared_(shared),
          board_(*shared.setting.board),
          table_(shared.table),
          meter_(meter),
          player_(board_),
          others_((board_.packing.chunks.size() + 1) * ThreatTables::kMostWords) {
        for (size_t chunk = 0; chunk < board_.packing.chunks.size(); ++chunk) {
            const u64 bits = board_.packing.chunks[chunk].field.bits();
            for (u64 left = bits; left != 0; left &= left - 1)
                chunk_at_[std::countr_zero(left)] = {chunk, bits};
        }
        size_t longest = 2;
        for (const int arity : board_.layout.arities()) longest += arity;
        levels_.resize(longest);
        children_.resize(64 * longest);
    }

    // The value if the game is over or the player to move wins at once.
    std::optional<i64> glance(u64 key) {
        const Board::Side& side = player_.side(&key);
        const u32 first = player_.first_test(&key);
        return first < side.first_draw ? std::optional(1)
               : first == side.end     ? std::optional(0)
                                       : std::nullopt;
    }

    // The moves that do not allow a win at once, in an order that depends on the position alone.
    std::vector<Child> first_order(u64 key) {
        const Board::Side& side = player_.side(&key);
        Child start{key, 0, 0, 0, 0};
        player_.first_test(&key, player_.scratch());
        each_bit(player_.scratch(), side.first_move, side.end, [&](u32 cube) {
            start.moves |= u64{1} << (cube - side.first_move);
            return true;
        });
        const size_t count = list<0>(start, {}, children_.data());
        std::vector<Child> children(children_.begin(), children_.begin() + count);
        std::ranges::stable_sort(children, std::greater(), &Child::rank);
        return children;
    }

    u64 least_image(u64 key) {
        player_.normalise(&key);
        return key;
    }

    // Throws TimeForHelp after so many positions, and TimeToGrow.
    bool answer(const Child& position, Aim aim, u64 positions) {
        last_position_ = positions_ + positions;
        overtaken_at_ = kNoDepth;
        const std::optional<bool> told = told_by(table_.facts(position.entry), aim);
        const bool holds = told ? *told : reaches(position, aim, 0, true);
        report_positions();
        return holds;
    }

private:
    static constexpr size_t kReached = ~size_t{0};

    struct Level {
        u64 entry = 0;  // 0 if the position at this depth has none.
        Aim aim = 0;
        u64 usual_work = 0;
    };

    static bool any(const u64* row, const ThreatTables& tables, ThreatTables::Part part) {
        u64 bits = 0;
        for (u32 i = tables.begin(part); i < tables.end(part); ++i) bits |= row[i];
        return bits != 0;
    }

    static int count(const u64* row, const ThreatTables& tables, ThreatTables::Part part) {
        int bits = 0;
        for (u32 i = tables.begin(part); i < tables.end(part); ++i)
            bits += __builtin_popcountll(row[i]);
        return bits;
    }

    // For each chunk, the AND of the rows of all the others.
    void combine_others(const ThreatTables& tables, u32 words, u64 key) {
        const size_t chunks = board_.packing.chunks.size();
        std::array<const u64*, 64> rows;
        for (size_t chunk = 0; chunk < chunks; ++chunk) rows[chunk] = tables.row(chunk, key);
        for (u32 at = 0; at < words; at += 4) {
            auto* const others = reinterpret_cast<WordBlock<4>*>(others_.data() + at * chunks);
            auto all = ~Lanes<4>::Vector{};
            for (size_t chunk = 0; chunk < chunks; ++chunk) {
                others[chunk].bits = all;
                all &= block_at<4>(rows[chunk] + at).bits;
            }
            all = ~Lanes<4>::Vector{};
            for (size_t chunk = chunks; chunk-- > 0;) {
                others[chunk].bits &= all;
                all &= block_at<4>(rows[chunk] + at).bits;
            }
        }
    }

    void match(const ThreatTables& tables, u32 words, u64 key, u64 next, u64* row) const {
        const size_t chunks = board_.packing.chunks.size();
        const u64 changed = (key ^ next) & ~u64{1};
        const auto [chunk, bits] = chunk_at_[__builtin_ctzll(changed)];
        const u64* const own = tables.row(chunk, next);
        for (u32 at = 0; at < words; at += 4) {
            auto all = block_at<4>(own + at).bits;
            if ((changed & ~bits) == 0) {
                all &= block_at<4>(others_.data() + at * chunks + 4 * chunk).bits;
            } else {
                for (size_t other = 0; other < chunks; ++other)
                    all &= block_at<4>(tables.row(other, next) + at).bits;
            }
            reinterpret_cast<WordBlock<4>*>(row + at)->bits = all;
        }
    }

    // Writes the moves that may serve the aim, and gives their count; or kReached if one does at
    // once. A lone one gets no entry and no rank, unless there is no aim.
    template <u32 kWords>
    size_t list(const Child& position, std::optional<Aim> aim, Child* children) {
        using enum ThreatTables::Part;
        const u64 key = position.key;
        const Board::Side& side = board_.sides[key & 1];
        const ThreatTables& tables = shared_.tables[key & 1];
        const u32 words = kWords != 0 ? kWords : tables.words();
        combine_others(tables, words, key);
        size_t listed = 0;
        for (u64 moves = position.moves; moves != 0; moves &= moves - 1) {
            const u32 move = side.move_of[__builtin_ctzll(moves)];
            u64 next = 0;
            player_.play(side, move, &key, &next);
            u64* const row = &rows_[listed * words];
            match(tables, words, key, next, row);
            if (any(row, tables, kReplyWins)) continue;
            const u64 replies = row[tables.begin(kReplies)];
            if (aim && (replies == 0 || !any(row, tables, aim == 0 ? kReplyLines : kOwnLines))) {
                if (aim == 0) return kReached;
                continue;
            }
            children[listed++] = {next, replies, 0, 0, move};
        }
        if (listed == 1 && aim) return 1;
        for (Child& child : std::span(children, listed)) {
            child.entry = ShortTable::scrambled(least_image(child.key));
            table_.prefetch(child.entry);
        }
        for (size_t i = 0; i < listed; ++i) {
            Child& child = children[i];
            const u64* const row = &rows_[i * words];
            // What a move leaves in its chunk tells such moves apart as a drop at two heights.
            const u64 written =
                child.key & chunk_at_[__builtin_ctzll((key ^ child.key) & ~u64{1})].second;
            child.id = ((2 * child.id + (key & 1)) * 8 + (std::bit_width(written) & 7)) % kMeritIds;
            if (!shared_.tuning.ordering) continue;
            child.rank = kForThreat * count(row, tables, kOwnThreats) +
                         kForReplyLine * count(row, tables, kReplyLines) +
                         (aim == 0 ? kForOwnLineInDefence * count(row, tables, kOwnLines) : 0) +
                         kForReply * __builtin_popcountll(child.moves);
        }
        return listed;
    }

    bool reaches(const Child& position, Aim aim, size_t depth, bool has_entry) {
        const u64 began = positions_;
        Level& level = levels_[depth];
        level.entry = has_entry ? position.entry : 0;
        level.aim = aim;
        if (++positions_ % kPositionsBetweenChecks == 0) look_around(depth);
        const bool has_sign =
            has_entry && level.usual_work >= kWorthASign && shared_.crew.is_running();
        if (has_sign) shared_.crew.put_up(position.entry, Crew::Sign::Elsewhere);
        const bool holds = by_moves(position, aim, depth);
        if (has_sign) shared_.crew.take_down(position.entry);
        if (overtaken_at_ <= depth) {
            if (overtaken_at_ == depth) overtaken_at_ = kNoDepth;
            return overtaking_;
        }
        level.usual_work = (7 * level.usual_work + positions_ - began) / 8;
        if (has_entry) table_.add(position.entry, fact_of(aim, holds), positions_ - began);
        return holds;
    }

    bool by_moves(const Child& position, Aim aim, size_t depth) {
        Child* const children = &children_[64 * depth];
        const size_t listed = with_vectors(shared_.setting.vectors, [&] {
            const u32 words = shared_.tables[position.key & 1].words();
            return words == 8    ? list<8>(position, aim, children)
                   : words == 12 ? list<12>(position, aim, children)
                   : words == 16 ? list<16>(position, aim, children)
                                 : list<0>(position, aim, children);
        });
        if (listed == kReached || listed == 0) return listed != 0;
        if (listed == 1) return !reaches(children[0], 1 - aim, depth + 1, false);
        size_t count = 0;
        for (size_t i = 0; i < listed; ++i) {
            Child child = children[i];
            const std::optional<bool> told = told_by(table_.facts(child.entry), 1 - aim);
            if (told == false) return true;
            if (told) continue;
            child.rank += merits_[child.id] * kForMerit / kMostMerit;
            size_t at = count++;
            for (; at > 0 && children[at - 1].rank < child.rank; --at)
                children[at] = children[at - 1];
            children[at] = child;
        }
        const u64 began = positions_;
        const bool reads_signs =
            levels_[depth + 1].usual_work >= kWorthASign && shared_.crew.is_running();
        for (size_t i = 0, deferred = 0; i < count; ++i) {
            // A move that another thread is at work on goes to the end, unless it is the first.
            while (reads_signs && i > 0 && i + deferred + 1 < count &&
                   shared_.crew.sign_at(children[i].entry) != Crew::Sign::None) {
                std::rotate(children + i, children + i + 1, children + count);
                ++deferred;
            }
            const std::optional<bool> told =
                i == 0 ? std::nullopt : told_by(table_.facts(children[i].entry), 1 - aim);
            const bool is_refuted = told ? *told : reaches(children[i], 1 - aim, depth + 1, true);
            if (overtaken_at_ <= depth) return false;
            if (is_refuted) continue;
            if (shared_.tuning.history && count > 1) learn(children, i, positions_ - began);
            return true;
        }
        return false;
    }

    // The move that settled a position gains, and those tried before it lose.
    void learn(const Child* children, size_t best, u64 positions) {
        const int size = static_cast<int>(std::bit_width(positions + 1));
        const int change = std::min(4 * size * size, kMostMerit / 4);
        for (size_t i = 0; i <= best; ++i) {
            int& merit = merits_[children[i].id];
            merit += (i == best ? change : -change) - merit * change / kMostMerit;
        }
    }

    void report_positions() {
        meter_.count_positions(positions_ - std::exchange(reported_, positions_));
    }

    // It also notices a position of the path that another thread has finished.
    void look_around(size_t depth) {
        report_positions();
        meter_.spend(8 * kPositionsBetweenChecks);
        shared_.crew.keep_up(meter_);
        if (table_.counts(kPositionsBetweenChecks)) throw TimeToGrow();
        if (positions_ >= last_position_) throw TimeForHelp();
        for (size_t at = 0; at < depth && shared_.crew.is_running(); ++at) {
            const Level& level = levels_[at];
            const std::optional<bool> told = told_by(table_.facts(level.entry), level.aim);
            if (level.entry == 0 || !told || overtaken_at_ != kNoDepth) continue;
            overtaken_at_ = at;
            overtaking_ = *told;
        }
    }

    static constexpr u32 kMeritIds = 1024;

    Shared& shared_;
    const Board& board_;
    ShortTable& table_;
    Meter& meter_;
    Player<1> player_;
    std::array<std::pair<size_t, u64>, 64> chunk_at_ = {};  // By bit: its chunk, and all its bits.
    std::vector<u64> others_;
    std::vector<u64> rows_ = std::vector<u64>(64 * ThreatTables::kMostWords);
    std::vector<Level> levels_;
    Buffer<Child> children_;  // 64 for each depth.
    std::array<int, kMeritIds> merits_ = {};
    u64 positions_ = 0;
    u64 reported_ = 0;
    u64 last_position_ = 0;
    size_t overtaken_at_ = kNoDepth;
    bool overtaking_ = false;
};

class ThreatSearch final : public SearchEngine {
public:
    ThreatSearch(BoardGame setting, const Tuning& tuning, Meter& meter)
        : shared_(std::move(setting), tuning, meter.budget()),
          meter_(meter),
          first_(shared_, meter),
          helpers_(first_, shared_.crew, meter.budget()) {}

    // The best move is the first, in an order that depends on the position alone, that keeps it.
    i64 value(Key position) override {
        const u64 key = shared_.setting.pack(position)[0];
        if (latest_ == key) return value_;
        latest_.reset();
        best_.reset();
        const std::optional<i64> at_once = first_.glance(key);
        value_ = at_once.value_or(-1);
        const std::vector<Child> children =
            at_once ? std::vector<Child>() : first_.first_order(key);
        for (Aim aim = 1; aim >= 0 && !best_; --aim) {
            for (const Child& child : children) {
                if (child.moves == 0 ? aim == 1 : reaches(child, 1 - aim)) continue;
                best_ = first_.least_image(child.key);
                value_ = aim;
                break;
            }
        }
        latest_ = key;
        return value_;
    }

    void find_best(Key position) override { value(position); }

    std::optional<i64> known(Key position) override {
        const u64 key = shared_.setting.pack(position)[0];
        return best_ == first_.least_image(key) ? std::optional(-value_) : first_.glance(key);
    }

    bool has_forgotten() const override { return shared_.table.has_forgotten(); }
    int threads_used() const override { return helpers_.threads_used(); }

private:
    // The table has all the work that was done before it grew, so the search soon is where it was.
    bool reaches(const Child& position, Aim aim) {
        const Tuning& tuning = shared_.tuning;
        for (;;) {
            try {
                if (!needs_help_)
                    return first_.answer(position, aim,
                                         tuning.threads == 1 ? kMaxInt : tuning.positions_alone);
                return helpers_.race(
                    tuning.threads, [&](Meter& meter) { return ThreatSearcher(shared_, meter); },
                    [&](ThreatSearcher& searcher) {
                        return searcher.answer(position, aim, kMaxInt);
                    });
            } catch (const TimeForHelp&) {
                needs_help_ = true;
            } catch (const TimeToGrow&) {
                shared_.table.grow(meter_, needs_help_ ? tuning.threads : 1);
            }
        }
    }

    Shared shared_;
    Meter& meter_;
    ThreatSearcher first_;
    Helpers<ThreatSearcher> helpers_;
    bool needs_help_ = false;
    std::optional<u64> latest_;
    i64 value_ = 0;
    std::optional<u64> best_;
};

}  // namespace

std::unique_ptr<SearchEngine> make_threat_search(BoardGame setting, Tuning tuning, Meter& meter) {
    return std::make_unique<ThreatSearch>(std::move(setting), tuning, meter);
}

}  // namespace whowins::solve::board
