// Impartial boards that fall apart. The Grundy value of a position is the xor of its parts' values,
// and the table holds parts alone.
//
// Whether a part has the value n takes far fewer positions than all the values below it: the part
// has it unless some smaller number is its value or some move leads to n. So all parts of a
// position but the largest are valued, and the largest is only asked whether it balances them
// (Lemoine and Viennot, "Nimbers are inevitable", 2012).
#include "solve/regions/region_engines.hpp"
#include "solve/regions/region_valuer.hpp"
#include "solve/search/helpers.hpp"

namespace whowins::solve::regions {
namespace {

using Entry = TranspositionTable::Entry;

// The flags of an entry, above two bits that count visits. Unless it is exact, its data has a bit
// for each value that is ruled out.
constexpr u8 kExact = 4;
// A part that is asked this many different questions is valued.
constexpr u8 kMostVisits = 3;
constexpr i64 kAnyValue = kMaxInt;
constexpr u64 kPositionsBetweenLooks = 32;

struct Knowledge {
    std::optional<i64> value;
    u64 ruled_out = 0;
    u8 visits = 0;

    bool answers(i64 wanted) const {
        return value || (wanted < 64 && (ruled_out >> wanted & 1) != 0);
    }
};

// Thrown when another thread has answered a question of the path.
struct Overtaken {
    size_t depth;
};

class NimberWorker {
public:
    // A part, by its key and its size.
    using Parts = std::vector<std::pair<std::vector<u64>, u32>>;

    NimberWorker(std::shared_ptr<const Regions> regions, const Tuning& tuning, Crew& crew,
                 Meter& meter)
        : regions_(std::move(regions)),
          sums_(regions_->width()),
          tuning_(tuning),
          crew_(crew),
          meter_(meter) {}

    const Regions& regions() const { return *regions_; }

    // It throws AllowanceSpent after this many more positions.
    void start(u64 positions) {
        path_.clear();
        moves_.clear();
        parts_.clear();
        words_.clear();
        last_position_ = positions_ + positions;
    }

    // The parts of a position in ascending order, less equal pairs, which cancel.
    Parts parts_of(const RegionGame& game, Key position) {
        start(0);
        sums_.cut_to(0);
        game.split(*regions_, position, sums_, meter_);
        add_move(0);
        return keys_of(moves_[0]);
    }

    // The parts that each move in one of these leaves, in the order in which a search tries them.
    std::vector<Parts> moves_of(const Parts& parts) {
        std::vector<Parts> all;
        for (const auto& part : parts) {
            start(0);
            list_moves(part.first.data());
            sort_moves(0);
            Parts others = parts;
            std::erase(others, part);
            for (const Move& move : moves_)
                std::ranges::set_symmetric_difference(others, keys_of(move),
                                                      std::back_inserter(all.emplace_back()));
        }
        return all;
    }

    // The xor of the parts' values, or nothing if that is not `wanted`.
    std::optional<i64> value_of(const Parts& parts, i64 wanted) {
        for (const auto& [key, size] : parts) add_part(key_in(key), size);
        moves_.push_back({0, static_cast<u32>(parts.size())});
        put_largest_first(moves_[0]);
        return value_after(0, wanted, true);
    }

private:
    struct Part {
        u64 hash;
        u32 key;  // In words_.
        u32 size;
    };
    struct Move {
        u32 first;  // Its parts whose values are not known; the largest first.
        u32 count;
        i64 rest = 0;  // The xor of the others.
        int rank = 0;
    };
    struct Question {
        Part part;
        i64 wanted;
        bool is_first;
    };

    u32 width() const { return sums_.width; }
    PackedKey key_of(const Part& part) const { return {&words_[part.key], width()}; }

    Parts keys_of(const Move& move) const {
        Parts keys;
        for (const Part& part : std::span(parts_).subspan(move.first, move.count))
            keys.emplace_back(std::vector(&words_[part.key], &words_[part.key] + width()),
                              part.size);
        std::sort(keys.begin(), keys.end());
        return keys;
    }

    void add_part(PackedKey key, u32 size) {
        parts_.push_back({key.hash(), static_cast<u32>(words_.size()), size});
        for (u32 i = 0; i < key.width; ++i) words_.push_back(key.words[i]);
        crew_.table().prefetch(key.width, parts_.back().hash);
    }

    void put_largest_first(const Move& move) {
        Part* const parts = parts_.data() + move.first;
        for (u32 i = 1; i < move.count; ++i) {
            if (parts[i].size > parts[0].size) std::swap(parts[i], parts[0]);
        }
    }

    void add_move(size_t sum) {
        const size_t first = parts_.size();
        for (size_t piece = sums_.ends[sum]; piece < sums_.ends[sum + 1]; ++piece) {
            const auto twin =
                std::find_if(parts_.begin() + first, parts_.end(),
                             [&](const Part& part) { return key_of(part) == sums_.key(piece); });
            if (twin == parts_.end()) {
                add_part(sums_.key(piece), sums_.pieces[piece].cells);
            } else {
                parts_.erase(twin);
            }
        }
        Move move{static_cast<u32>(first), static_cast<u32>(parts_.size() - first)};
        put_largest_first(move);
        if (move.count > 0) move.rank = rank_of(move);
        moves_.push_back(move);
    }

    int rank_of(const Move& move) {
        const Part& largest = parts_[move.first];
        return -(4 * static_cast<int>(largest.size) +
                 regions_->count_moves(&words_[largest.key])[0]);
    }

    void list_moves(const u64* position) {
        sums_.cut_to(0);
        regions_->add_moves(position, 0, sums_, meter_);
        for (size_t sum = 0; sum < sums_.size(); ++sum) add_move(sum);
    }

    void sort_moves(size_t first) {
        if (!tuning_.ordering) return;
        std::sort(moves_.begin() + first, moves_.end(), [](const Move& a, const Move& b) {
            return a.rank != b.rank ? a.rank > b.rank : a.first < b.first;
        });
    }

    static Knowledge decode(const Entry* entry) {
        if (entry == nullptr) return {};
        if ((entry->flags & kExact) != 0) return {static_cast<i64>(entry->data)};
        return {{}, entry->data, static_cast<u8>(entry->flags & kMostVisits)};
    }

    Knowledge recall(const Part& part) const {
        const std::optional<Entry> entry = crew_.table().find(key_of(part), part.hash);
        return decode(entry ? &*entry : nullptr);
    }

    void remember(const Part& part, const Knowledge& found, u64 positions) {
        crew_.table().update(key_of(part), part.hash, [&](const Entry* old) {
            const Knowledge before = decode(old);
            const auto work = static_cast<u8>(std::min<int>(std::bit_width(positions), 31));
            if (before.value) return *old;
            if (found.value) return Entry{static_cast<u64>(*found.value), kExact, work};
            return Entry{found.ruled_out | before.ruled_out, found.visits, work};
        });
    }

    // Folds in the parts that the table has values for.
    void look_up(Move& move) {
        for (u32 i = move.count; i-- > 0;) {
            const std::optional<i64> value = recall(parts_[move.first + i]).value;
            if (!value) continue;
            move.rest ^= *value;
            parts_[move.first + i] = parts_[move.first + --move.count];
        }
        put_largest_first(move);
    }

    // The value of what a move leaves; or nothing, if that is not `wanted`.
    std::optional<i64> value_after(size_t index, i64 wanted, bool is_first) {
        while (moves_[index].count > 0) {
            const Move move = moves_[index];
            const i64 asked =
                move.count > 1 || wanted == kAnyValue ? kAnyValue : wanted ^ move.rest;
            const std::optional<i64> value =
                answer({parts_[move.first + move.count - 1], asked, is_first}).value;
            if (!value) return {};
            moves_[index].rest ^= *value;
            --moves_[index].count;
        }
        return moves_[index].rest;
    }

    Knowledge answer(Question question) {
        crew_.keep_up(meter_);
        Knowledge known = recall(question.part);
        if (known.answers(question.wanted)) return known;
        if (positions_ == last_position_) throw AllowanceSpent();
        meter_.count_positions();
        const u64 began = positions_++;
        const size_t depth = path_.size();
        const std::array sizes = {moves_.size(), parts_.size(), words_.size()};
        path_.push_back(question);
        try {
            if (positions_ % kPositionsBetweenLooks == 0 && crew_.is_running()) look_around();
            search(question, known);
            remember(question.part, known, positions_ - began);
        } catch (const Overtaken& overtaken) {
            if (overtaken.depth != depth) {
                crew_.take_down(question.part.hash);
                throw;
            }
            known = overtaking_;
        }
        if (crew_.is_running()) crew_.take_down(question.part.hash);
        path_.resize(depth);
        moves_.resize(sizes[0]);
        parts_.resize(sizes[1]);
        words_.resize(sizes[2]);
        return known;
    }

    // Rules out one value after another, from 0 up, until one stands or the wanted one is gone.
    void search(const Question& question, Knowledge& known) {
        const i64 wanted =
            known.visits == kMostVisits || !tuning_.alpha_beta ? kAnyValue : question.wanted;
        known.visits = std::min<u8>(known.visits + 1, kMostVisits);
        const size_t first = moves_.size();
        list_moves(&words_[question.part.key]);
        const size_t end = moves_.size();
        const auto rule_out = [&](i64 value) {
            if (value < 64) known.ruled_out |= u64{1} << value;
        };
        for (size_t i = first; i < end && tuning_.table_cuts && !known.answers(wanted); ++i) {
            look_up(moves_[i]);
            if (moves_[i].count == 0) rule_out(moves_[i].rest);
        }
        if (known.answers(wanted)) return;
        sort_moves(first);
        for (i64 value = 0; !known.answers(wanted); ++value) {
            if (known.answers(value)) continue;
            if (has_move_to(value, first, end, rule_out)) continue;
            known.value = value;
        }
    }

    bool has_move_to(i64 value, size_t first, size_t end, FunctionRef<void(i64)> rule_out) {
        const auto sign_at = [&](size_t move) {
            return moves_[move].count == 0 ? Crew::Sign::None
                                           : crew_.sign_at(parts_[moves_[move].first].hash);
        };
        bool is_first = true;
        const auto leads_there = [&](size_t move) {
            const u64 before = positions_;
            const std::optional<i64> found = value_after(move, value, is_first);
            is_first = is_first && positions_ == before;
            if (found) rule_out(*found);
            return found == value;
        };
        std::vector<size_t> deferred;
        for (size_t move = first; move < end; ++move) {
            if (crew_.is_running() && sign_at(move) == Crew::Sign::Elsewhere) {
                deferred.push_back(move);
                is_first = false;
            } else if (leads_there(move)) {
                return true;
            }
        }
        return std::any_of(deferred.begin(), deferred.end(), leads_there);
    }

    // As Searcher::look_around().
    void look_around() {
        for (size_t depth = 0; depth < std::min(path_.size(), Crew::kDeepestSign); ++depth) {
            const Question& question = path_[depth];
            if (crew_.sign_at(question.part.hash) != Crew::Sign::None) continue;
            overtaking_ = recall(question.part);
            if (overtaking_.answers(question.wanted)) throw Overtaken{depth};
            crew_.put_up(question.part.hash,
                         question.is_first ? Crew::Sign::Join : Crew::Sign::Elsewhere);
        }
    }

    std::shared_ptr<const Regions> regions_;
    Sums sums_;
    const Tuning& tuning_;
    Crew& crew_;
    Meter& meter_;
    std::vector<Question> path_;
    std::vector<Move> moves_;
    std::vector<Part> parts_;
    std::vector<u64> words_;
    Knowledge overtaking_;
    u64 positions_ = 0;
    u64 last_position_ = 0;
};

class NimberSearch final : public SearchEngine {
public:
    NimberSearch(RegionGame game, Goal goal, Tuning tuning, Meter& meter)
        : game_(std::move(game)),
          goal_(goal),
          tuning_(tuning),

          crew_(meter.budget(), tuning.table_bytes),
          first_(game_.regions(), tuning_, crew_, meter),
          helpers_(first_, crew_, meter.budget()) {}

    i64 value(Key position) override {
        const Parts parts = first_.parts_of(game_, position);
        if (goal_ == Goal::Grundy) return value_of(parts, kAnyValue).value();
        return value_of(parts, 0) == 0 ? -1 : 1;
    }

    void find_best(Key position) override {
        best_.reset();
        if (value(position) <= 0) return;
        for (Parts& left : first_.moves_of(first_.parts_of(game_, position))) {
            if (value_of(left, 0) != 0) continue;
            best_ = std::move(left);
            return;
        }
    }

    std::optional<i64> known(Key position) override {
        if (first_.parts_of(game_, position) != best_) return {};
        return whowins::value_of(Result::Loss, goal_);
    }

    bool has_forgotten() const override { return crew_.table().has_forgotten(); }
    int threads_used() const override { return helpers_.threads_used(); }

private:
    using Parts = NimberWorker::Parts;

    std::optional<i64> value_of(const Parts& parts, i64 wanted) {
        try {
            const bool may_share = tuning_.threads > 1 && first_.regions().is_shared;
            first_.start(may_share ? tuning_.positions_alone / 8 : kMaxInt);
            return first_.value_of(parts, wanted);
        } catch (const AllowanceSpent&) {
            return helpers_.race(
                tuning_.threads,
                [&](Meter& meter) { return NimberWorker(game_.regions(), tuning_, crew_, meter); },
                [&](NimberWorker& worker) {
                    worker.start(kMaxInt);
                    return worker.value_of(parts, wanted);
                });
        }
    }

    RegionGame game_;
    Goal goal_;
    Tuning tuning_;

    Crew crew_;
    NimberWorker first_;
    Helpers<NimberWorker> helpers_;
    std::optional<Parts> best_;
};

}  // namespace

std::unique_ptr<SearchEngine> make_nimber_search(RegionGame game, Goal goal, Tuning tuning,
                                                 Meter& meter) {
    return std::make_unique<NimberSearch>(std::move(game), goal, tuning, meter);
}

}  // namespace whowins::solve::regions
