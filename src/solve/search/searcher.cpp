#include "solve/search/searcher.hpp"

#include <climits>

namespace whowins::solve {
namespace {

using Entry = TranspositionTable::Entry;

// The flags of an entry, above three bits that count visits.
constexpr u8 kExact = 8;
constexpr u8 kRanked = 16;
// A position that is searched this often, each time with another window, is searched in full. So
// alpha-beta never costs more than a few times the plain memo.
constexpr u8 kMostVisits = 7;
constexpr u8 kMostDeepVisits = 3;

// How many open moves a position may keep in its first round, near the root and deep down.
constexpr size_t kRoom = 1024;
constexpr size_t kDeepRoom = 24;
constexpr size_t kRoomInWords = 8192;
constexpr u64 kMostLookedAt = 128;

constexpr u64 kPositionsBetweenLooks = 64;
constexpr size_t kHistoryIds = 4096;
constexpr int kMostHistory = 1 << 14;
// The history moves a rank by at most 24, which is less than one reply counts for.
constexpr int kHistoryPerRank = kMostHistory / 24;

i64 clamped(i128 value) { return static_cast<i64>(std::clamp<i128>(value, -kMaxInt, kMaxInt)); }

// What a move is worth to the mover.
__attribute__((always_inline)) inline Estimate of_move(const Option& option, Estimate next) {
    if (!option.again) next = {-next.high, -next.low};
    if (option.score == 0) return next;
    if (next.is_exact()) {
        const i64 value = value_of_move(option.score, true, next.low);
        return {value, value};
    }
    // A bound that does not fit stays open, so that the search goes on and reports the overflow.
    const auto moved = [&](i64 bound, i64 open) {
        const i128 sum = i128{bound} + option.score;
        return bound == open || clamped(sum) != sum ? open : static_cast<i64>(sum);
    };
    return {moved(next.low, -kMaxInt), moved(next.high, kMaxInt)};
}

bool is_answer(Estimate estimate, i64 alpha, i64 beta) {
    return estimate.is_exact() || estimate.low >= beta || estimate.high <= alpha;
}

}  // namespace

Searcher::Searcher(std::unique_ptr<Space> space, Convention convention, const Tuning& tuning,
                   Crew& crew, Meter& meter)
    : MoveSink(&crew.table()),
      space_(std::move(space)),
      convention_(convention),
      tuning_(tuning),
      crew_(crew),
      meter_(meter),
      most_(convention.goal == Goal::Outcome ? 1 : kMaxInt),
      may_cycle_(!space_->surely_ends()),
      chains_(64),
      history_(2 * kHistoryIds) {}

// The data of an entry:
//   an outcome       | rank: 32 bits | high: 16 bits | low: 16 bits |
//   an open score    | high: 32 bits | low: 32 bits |, where the ends of the range mean "no bound"
//   any other value  all 64 bits
__attribute__((always_inline)) inline Searcher::Record Searcher::decode(
    const std::optional<Entry>& entry) const {
    Record record{{-most_, most_}, {}, 0};
    if (!entry) return record;
    const u64 data = entry->data;
    record.visits = entry->flags & kMostVisits;
    if (convention_.goal == Goal::Outcome) {
        record.estimate = {static_cast<short>(data), static_cast<short>(data >> 16)};
        if ((entry->flags & kRanked) != 0) record.rank = static_cast<short>(data >> 32);
    } else if ((entry->flags & kExact) != 0) {
        record.estimate = {static_cast<i64>(data), static_cast<i64>(data)};
    } else {
        const auto low = static_cast<int>(data);
        const auto high = static_cast<int>(data >> 32);
        record.estimate = {low == INT32_MIN ? -kMaxInt : low, high == INT32_MAX ? kMaxInt : high};
    }
    return record;
}

__attribute__((always_inline)) inline Searcher::Record Searcher::recall(
    const Option& option) const {
    return decode(table_->find(key_of(option), option.hash));
}

Estimate Searcher::estimate(PackedKey position) const {
    return decode(table_->find(position, position.hash())).estimate;
}

void Searcher::remember(const Option& option, const Record& record, u64 positions) {
    crew_.table().update(key_of(option), option.hash, [&](const Entry* old) {
        Entry entry{0, record.visits,
                    static_cast<u8>(std::min<int>(std::bit_width(positions), 31))};
        auto [low, high] = record.estimate;
        std::optional<short> rank = record.rank;
        if (old != nullptr) {
            const Record before = decode(*old);
            low = std::max(low, before.estimate.low);
            high = std::min(high, before.estimate.high);
            if (!rank) rank = before.rank;
            entry.work = std::max(entry.work, old->work);
        }
        const auto narrow = [](i64 n) { return std::clamp<i64>(n, INT32_MIN, INT32_MAX); };
        if (convention_.goal == Goal::Outcome) {
            entry.data = (low & 0xFFFF) | (high & 0xFFFF) << 16 | u64(rank.value_or(0)) << 32;
            if (rank) entry.flags |= kRanked;
        } else if (low == high) {
            entry.data = low;
            entry.flags |= kExact;
        } else {
            entry.data = static_cast<u32>(narrow(low)) | static_cast<u64>(narrow(high)) << 32;
        }
        return entry;
    });
}

// The position becomes the first option, as if a move led to it.
void Searcher::start_at(PackedKey position) {
    unwind_to(0);
    options_.resize(0);
    values_.resize(0);
    ignores_table_ = false;
    used_ = 0;
    std::copy_n(position.words, position.width, room_for(position.width));
    add(position.width);
}

void Searcher::begin(PackedKey position, i64 alpha, i64 beta) {
    start_at(position);
    result_ = enter(0, alpha, beta);
}

std::optional<Estimate> Searcher::run(u64 positions) {
    const u64 last = positions_ + positions;
    try {
        while (!result_ && positions_ < last) advance();
    } catch (LimitError& error) {
        if (path_.empty()) throw;
        const PackedKey key = key_of(options_[path_.back().option]);
        note_depth(error, path_.size() - 1, key.width * sizeof(u64),
                   [&] { return space_->show(key); });
        throw;
    }
    return result_;
}

// The estimate if the table has the answer; otherwise the position is put on the path.
std::optional<Estimate> Searcher::enter(size_t index, i64 alpha, i64 beta) {
    crew_.keep_up(meter_);
    const Option& option = options_[index];
    const Record record = recall(option);
    const bool in_full =
        !tuning_.alpha_beta || convention_.goal == Goal::Grundy ||
        (convention_.goal == Goal::Score && may_cycle_ && positions_ < tuning_.positions_in_full);
    if (in_full) {
        alpha = -most_;
        beta = most_;
    }
    if (is_answer(record.estimate, alpha, beta)) return record.estimate;
    if (record.visits >= (path_.size() > kDeep ? kMostDeepVisits : kMostVisits)) {
        alpha = -most_;
        beta = most_;
    }

    u32 same_chain = 0;
    if (may_cycle_) {
        if (path_.size() >= chains_.size()) link_chains();
        refuse_cycle(option);
        same_chain = std::exchange(chain_of(option.hash), path_.size() + 1);
    }
    if (path_.size() > tuning_.longest_path) throw TooDeep();
    meter_.count_positions();
    meter_.spend(8);
    ++positions_;
    const u64 began = convention_.goal == Goal::Grundy ? values_.size() : positions_;
    path_.push_back({alpha, beta, record.estimate, -most_, index, options_.size(), 0, used_, 0,
                     began, same_chain, record.visits, false, in_full, false});
    list_moves(path_.back());
    return {};
}

void Searcher::link_chains() {
    if (path_.size() >= UINT32_MAX / 2) meter_.budget().out_of_memory();
    chains_ = Buffer<u32>(2 * chains_.size());
    for (size_t depth = 0; depth < path_.size(); ++depth) {
        Frame& frame = path_[depth];
        frame.same_chain = std::exchange(chain_of(options_[frame.option].hash), depth + 1);
    }
}

void Searcher::refuse_cycle(const Option& option) {
    for (u32 link = chain_of(option.hash); link != 0; link = path_[link - 1].same_chain) {
        const Option& earlier = options_[path_[link - 1].option];
        if (earlier.hash != option.hash || key_of(earlier) != key_of(option)) continue;
        CycleFound cycle;
        for (size_t depth = link - 1; depth < path_.size(); ++depth)
            cycle.keys.push_back(space_->unpack(key_of(options_[path_[depth].option])));
        throw cycle;
    }
}

bool Searcher::is_cut(const Frame& frame) const {
    return frame.estimate.is_exact() || frame.estimate.low >= frame.beta;
}

void Searcher::list_moves(Frame& frame) {
    options_.resize(frame.first);
    used_ = frame.words;
    frame.next = frame.first;
    const u64 skip = std::exchange(frame.resume, 0);
    room_ = std::max<u64>(path_.size() > kDeep ? kDeepRoom : kRoom, 3 * skip);
    begin_round(skip);
    const Estimate seen = space_->list(key_of(options_[frame.option]), *this);
    if (seen.is_exact() || (seen_ == 0 && options_.size() == frame.first)) {
        const i64 value = seen.is_exact() ? seen.low : convention_.value_of(convention_.stuck);
        frame.estimate = {value, value};
        options_.resize(frame.first);
        return;
    }
    frame.estimate.low = std::max(frame.estimate.low, seen.low);
    frame.estimate.high = std::min(frame.estimate.high, seen.high);
    if (frame.estimate.high <= frame.alpha) {
        frame.beta = frame.estimate.low;
        return;
    }
    if (best_ && convention_.goal == Goal::Grundy) {
        values_.push_back(0);
    } else if (best_) {
        frame.estimate.low = std::max(frame.estimate.low, *best_);
        frame.high = std::max(frame.high, *best_);
    }
    const u64 resume = frame.resume;
    if (!is_cut(frame)) sift();
    frame.resume = resume;
    if (convention_.goal == Goal::Grundy || is_cut(frame)) return;
    if (tuning_.look_ahead && convention_.goal == Goal::Outcome && !space_->ranks_its_moves() &&
        seen_ <= kMostLookedAt && resume == 0 && options_.size() - frame.first > 1) {
        look_ahead(frame);
    }
    sort_moves(frame);
}

// Takes in what is known of the position that a move leads to. False if the move is still open.
__attribute__((always_inline)) inline bool Searcher::settles(Frame& frame, const Option& option,
                                                             Estimate next, bool is_final) {
    if (convention_.goal == Goal::Grundy) {
        if (next.is_exact()) values_[option.score] ^= next.low;
        return next.is_exact();
    }
    const Estimate move = of_move(option, next);
    frame.estimate.low = std::max(frame.estimate.low, move.low);
    if (!is_final && !move.is_exact() &&
        (frame.in_full || move.high > std::max(frame.alpha, frame.estimate.low))) {
        return false;
    }
    frame.high = std::max(frame.high, move.high);
    return true;
}

bool Searcher::sift() {
    Frame& frame = path_.back();
    const size_t end = options_.size();
    if (sifted_ == end) return true;
    const bool looks_up = tuning_.table_cuts && !ignores_table_;
    size_t kept = sifted_;
    used_ = options_[kept].key;
    for (size_t i = sifted_; i < end; ++i) {
        Option& option = options_[i];
        if (convention_.goal == Goal::Grundy) {
            if (!option.continues) values_.push_back(0);
            option.score = static_cast<i64>(values_.size() - 1);
        }
        if (looks_up && settles(frame, option, recall(option).estimate, false)) {
            if (is_cut(frame)) break;
            continue;
        }
        if (kept != i) {
            std::copy_n(&words_[option.key], option.width, &words_[used_]);
            options_[kept] = option;
            options_[kept].key = used_;
        }
        used_ += options_[kept++].width;
    }
    meter_.spend(static_cast<i64>(end - sifted_));
    options_.resize(kept);
    sifted_ = kept;
    if (is_cut(frame)) return false;
    if (kept - frame.first < room_ && used_ - frame.words < room_ * (kRoomInWords / kRoom))
        return true;
    frame.resume = seen_;
    return false;
}

// A position's rank is kept in the table, so that it is glanced at once however many moves lead to
// it.
void Searcher::look_ahead(Frame& frame) {
    size_t kept = frame.first;
    for (size_t i = frame.first; i < options_.size() && !is_cut(frame); ++i) {
        Option option = options_[i];
        Record record = ignores_table_ ? decode({}) : recall(option);
        if (!record.rank) {
            const Glance glance = space_->glance(key_of(option));
            record.rank = glance.rank;
            if (glance.value) record.estimate = {*glance.value, *glance.value};
            if (!glance.value) remember(option, record, 0);
        }
        if (!ignores_table_ && settles(frame, option, record.estimate, false)) continue;
        option.rank = static_cast<short>(option.again ? -*record.rank : *record.rank);
        if (ignores_table_ && record.estimate.is_exact()) option.rank = SHRT_MAX;
        options_[kept++] = option;
    }
    options_.resize(kept);
}

int& Searcher::history_of(const Option& option) {
    return history_[option.id % kHistoryIds * 2 + path_.size() % 2];
}

// The root is ordered without the history, so that first_order() can repeat it.
void Searcher::sort_moves(const Frame& frame) {
    Option* const first = &options_[frame.first];
    const size_t count = options_.size() - frame.first;
    if (count < 2) return;
    const bool learns = tuning_.history && path_.size() > 1;
    for (size_t i = 0; i < count; ++i) {
        const int rank = (tuning_.ordering ? first[i].rank : 0) +
                         (learns ? history_of(first[i]) / kHistoryPerRank : 0);
        first[i].rank = static_cast<short>(std::clamp(rank, SHRT_MIN, SHRT_MAX - 1));
    }
    if (crew_.is_running() && crew_.sign_at(options_[frame.option].hash) != Crew::Sign::None) {
        for (size_t i = 0; i < count; ++i) {
            if (crew_.sign_at(first[i].hash) == Crew::Sign::Join) first[i].rank = SHRT_MAX;
        }
    }
    std::sort(first, first + count, [](const Option& a, const Option& b) {
        return a.rank != b.rank ? a.rank > b.rank : a.key < b.key;
    });
}

std::vector<Searcher::Move> Searcher::first_order(PackedKey position, u64& skip,
                                                  std::optional<i64>& best) {
    start_at(position);
    path_.push_back({-most_,
                     most_,
                     {-most_, most_},
                     -most_,
                     0,
                     1,
                     0,
                     used_,
                     skip,
                     0,
                     0,
                     0,
                     false,
                     true,
                     false});
    ignores_table_ = true;
    list_moves(path_.back());
    ignores_table_ = false;
    skip = path_.back().resume;
    best = best_;
    path_.pop_back();
    std::vector<Move> moves;
    for (size_t i = 1; i < options_.size(); ++i) {
        const Option& option = options_[i];
        const PackedKey next = key_of(option);
        moves.push_back({{next.words, next.words + next.width}, option.score, option.again});
    }
    return moves;
}

void Searcher::advance() {
    if (positions_ >= next_look_) {
        look_around();
        if (result_) return;
    }
    Frame& frame = path_.back();
    if (is_cut(frame) || (frame.next == options_.size() && frame.resume == 0)) {
        take(leave());
        return;
    }
    if (frame.next == options_.size()) {
        list_moves(frame);
        return;
    }
    Option& option = options_[frame.next];
    if (crew_.is_running() && !option.deferred &&
        crew_.sign_at(option.hash) == Crew::Sign::Elsewhere) {
        option.deferred = true;
        std::rotate(&option, &option + 1, options_.end());
        return;
    }
    // An open end of the window stays open, whatever the move scores.
    const auto before_move = [&](i64 edge) {
        return edge == kMaxInt || edge == -kMaxInt ? edge : clamped(i128{edge} - option.score);
    };
    const i64 alpha = before_move(std::max(frame.alpha, frame.estimate.low));
    const i64 beta = before_move(std::min(frame.beta, frame.estimate.high));
    const std::optional<Estimate> next =
        option.again ? enter(frame.next, alpha, beta) : enter(frame.next, -beta, -alpha);
    if (next) take(*next);
}

void Searcher::take(Estimate next) {
    if (path_.empty()) {
        result_ = next;
        return;
    }
    Frame& frame = path_.back();
    settles(frame, options_[frame.next], next, true);
    if (tuning_.history && convention_.goal != Goal::Grundy && is_cut(frame)) learn(frame);
    ++frame.next;
    frame.has_tried = true;
}

// The move that settled a position gains, and those tried before it lose.
void Searcher::learn(const Frame& frame) {
    const int size = static_cast<int>(std::bit_width(positions_ - frame.began + 1));
    const int change = std::min(4 * size * size, kMostHistory / 4);
    for (size_t i = frame.first; i <= frame.next; ++i) {
        int& history = history_of(options_[i]);
        history += (i == frame.next ? change : -change) - history * change / kMostHistory;
    }
}

Estimate Searcher::leave() {
    const Frame& frame = path_.back();
    Estimate estimate = frame.estimate;
    u64 work = positions_ - frame.began + 1;
    if (convention_.goal == Goal::Grundy) {
        scratch_.assign(values_.begin() + frame.began, values_.end());
        work = scratch_.size();
        if (!estimate.is_exact()) estimate.low = estimate.high = least_excluded(scratch_);
    } else if (!is_cut(frame)) {
        estimate.high = std::min(estimate.high, std::max(frame.high, estimate.low));
    }
    const u8 visits = std::min<u8>(frame.visits + 1, kMostVisits);
    remember(options_[frame.option], {estimate, {}, visits}, work);
    pop();
    return estimate;
}

void Searcher::pop() {
    const Frame& frame = path_.back();
    const u64 hash = options_[frame.option].hash;
    if (frame.has_sign || crew_.is_running()) crew_.take_down(hash);
    if (may_cycle_) chain_of(hash) = frame.same_chain;
    if (convention_.goal == Goal::Grundy) values_.resize(frame.began);
    options_.resize(frame.first);
    used_ = frame.words;
    path_.pop_back();
    signed_depth_ = std::min(signed_depth_, path_.size());
}

void Searcher::unwind_to(size_t depth) {
    while (path_.size() > depth) pop();
}

// Leaves a position that another thread has finished, which takes its sign down, and puts signs up
// on the rest of the path.
void Searcher::look_around() {
    next_look_ = positions_ + kPositionsBetweenLooks + signed_depth_;
    if (tuning_.threads == 1) return;
    const size_t depth = std::min(path_.size(), Crew::kDeepestSign);
    for (size_t i = 0; i < depth; ++i) {
        Frame& frame = path_[i];
        const Option& option = options_[frame.option];
        if (crew_.sign_at(option.hash) != Crew::Sign::None) continue;
        const Estimate known = recall(option).estimate;
        if (is_answer(known, frame.alpha, frame.beta) && !is_cut(frame)) {
            unwind_to(i);
            take(known);
            return;
        }
        const bool is_first =
            i == 0 || (!path_[i - 1].has_tried && convention_.goal != Goal::Grundy);
        crew_.put_up(option.hash, is_first ? Crew::Sign::Join : Crew::Sign::Elsewhere);
        frame.has_sign = true;
    }
    signed_depth_ = depth;
}

}  // namespace whowins::solve
