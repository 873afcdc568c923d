#include "solve/regions/sum_searcher.hpp"

#include <algorithm>

namespace whowins::solve::regions {
namespace {

constexpr size_t kNoIndex = ~size_t{0};
constexpr u32 kFewestSmallCells = 4;
constexpr u64 kPositionsBetweenSteering = 32;
// Finding forms may take one part in so many of the work.
constexpr u64 kPartsOfWork = 8;
// The largest region is searched by itself only if the rest is at least about this many cells.
constexpr u32 kLeastRest = 4;
// What counts for a move, in the position that it leaves: each reply, each move of the mover's own,
// each sixteenth of a move that the forms lose, and each doubling of the size of a form.
constexpr int kPerReply = -64;
constexpr int kPerOwnMove = 48;
constexpr int kPerLead = -8;
constexpr int kPerDoubling = -4;
// Signs are put up no deeper than this.
constexpr size_t kDeepestSignOfSums = 16;

}  // namespace

int rank_of_region(const Regions& regions, const u64* key, Piece piece) {
    const std::array<int, 2> moves = regions.count_moves(key);
    return kPerOwnMove * moves[piece.sign < 0 ? 0 : 1] + kPerReply * moves[piece.sign < 0 ? 1 : 0] -
           static_cast<int>(piece.cells * piece.cells / 4);
}

SumSearcher::SumSearcher(const Regions& regions, std::shared_ptr<FormStore> store,
                         const Tuning& tuning, Crew& crew, u32 order, Meter& meter)
    : regions_(regions),
      tuning_(tuning),
      crew_(crew),
      meter_(meter),
      valuer_(regions, std::move(store), crew, order, meter),
      forms_(valuer_.forms()),
      form_sums_(forms_),
      large_(regions.width()),
      moves_(regions.width()),
      most_small_cells_(tuning.region_values ? std::min(kFewestSmallCells, tuning.small_cells) : 0),
      most_valued_cells_(most_small_cells_),
      work_before_(meter.spent()) {}

bool SumSearcher::left_wins(const Sums& sums, size_t sum, u64 positions) {
    last_position_ = positions_ + positions;
    cut_to(0);
    candidates_.clear();
    moves_.cut_to(0);
    for (size_t piece = sums.ends[sum]; piece < sums.ends[sum + 1]; ++piece)
        std::copy_n(sums.key(piece).words, sums.width, moves_.add(sums.pieces[piece]));
    moves_.end_sum();
    begin_node(kNoIndex, kNoIndex, kNoIndex);
    add_pieces(0, 1);
    end_node();
    return wins(0, 0);
}

void SumSearcher::cut_to(size_t nodes) {
    if (nodes < nodes_.size()) {
        small_.resize(nodes_[nodes].first_form);
        words_.resize(nodes_[nodes].key);
    }
    nodes_.resize(nodes);
    large_.cut_to(nodes);
}

// Making positions.

// It begins as the negative of the parent, without one of its regions or one of its forms.
void SumSearcher::begin_node(size_t parent, size_t without_piece, size_t without_form) {
    new_large_.clear();
    new_small_.clear();
    if (parent == kNoIndex) return;
    for (size_t i = large_.ends[parent]; i < large_.ends[parent + 1]; ++i) {
        if (i != without_piece)
            new_large_.push_back(
                {large_.key(i).words, {large_.pieces[i].cells, -large_.pieces[i].sign}});
    }
    for (size_t i = 0; i < nodes_[parent].forms; ++i) {
        if (i != without_form) new_small_.push_back(forms_.negate(forms_of(parent)[i]));
    }
}

// Those of the sum with this index in `moves_`, each times the sign.
void SumSearcher::add_pieces(size_t sum, int sign) {
    for (size_t i = moves_.ends[sum]; i < moves_.ends[sum + 1]; ++i) {
        const Piece piece{moves_.pieces[i].cells, sign * moves_.pieces[i].sign};
        if (const std::optional<Form> form = small_form(moves_.key(i), piece.cells)) {
            new_small_.push_back(piece.sign < 0 ? forms_.negate(*form) : *form);
        } else {
            new_large_.push_back({moves_.key(i).words, piece});
        }
    }
}

std::optional<Form> SumSearcher::small_form(PackedKey key, u32 cells) {
    if (cells > most_valued_cells_) return {};
    const std::optional<Form> known = valuer_.known(key);
    if (known || cells > most_small_cells_) return known;
    const u64 before = meter_.spent();
    const Form form = valuer_.value(key);
    form_sums_.size(form);
    work_on_forms_ += meter_.spent() - before;
    return form;
}

// The key:  | count of large regions | count of forms | then the forms, two to a word, the signs,
// 64 to a word, and the keys of the large regions. It is wider than the key of any one region.
void SumSearcher::end_node() {
    const u32 width = large_.width;
    const auto order = [&](const Large& a, const Large& b) {
        return std::lexicographical_compare_three_way(a.key, a.key + width, b.key, b.key + width);
    };
    std::sort(new_large_.begin(), new_large_.end(), [&](const Large& a, const Large& b) {
        const std::strong_ordering by_key = order(a, b);
        return by_key != 0 ? by_key < 0 : a.piece.sign < b.piece.sign;
    });
    // Where play may go round, a game and its negative may be a draw.
    for (size_t i = 1; regions_.surely_ends && i < new_large_.size(); ++i) {
        if (order(new_large_[i - 1], new_large_[i]) != 0 ||
            new_large_[i - 1].piece.sign != -new_large_[i].piece.sign)
            continue;
        new_large_.erase(new_large_.begin() + i - 1, new_large_.begin() + i + 1);
        i = i > 1 ? i - 2 : 0;
    }
    form_sums_.tidy(new_small_);

    const size_t count = new_large_.size();
    halves_.assign(1, static_cast<u32>(count | new_small_.size() << 8));
    for (size_t i = 0; i < count; ++i) {
        if (i % 16 == 0 && i > 0) halves_.push_back(0);
        if (new_large_[i].piece.sign < 0) halves_.back() |= u32{1} << (16 + i % 16);
    }
    for (const Form form : new_small_) halves_.push_back(static_cast<u32>(form));
    const size_t head = (halves_.size() + 1) / 2;
    Node node{0, static_cast<u32>(words_.size()),
              key_width(head + std::max<size_t>(count, 1) * width), static_cast<u32>(small_.size()),
              static_cast<u32>(new_small_.size())};
    words_.resize(node.key + node.width);
    u64* const key = &words_[node.key];
    std::fill_n(key, node.width, 0);
    for (size_t i = 0; i < halves_.size(); ++i) key[i / 2] |= u64{halves_[i]} << i % 2 * 32;
    // Adding to `large_` moves the keys that are in it, so they are copied from the new key.
    for (size_t i = 0; i < count; ++i)
        std::copy_n(new_large_[i].key, width, key + head + i * width);
    for (size_t i = 0; i < count; ++i)
        std::copy_n(key + head + i * width, width, large_.add(new_large_[i].piece));
    large_.end_sum();
    small_.append(new_small_.data(), new_small_.size());
    node.hash = PackedKey{key, node.width}.hash();
    crew_.table().prefetch(node.width, node.hash);
    nodes_.push_back(node);
    meter_.spend(8);
}

void SumSearcher::add_children(size_t node) {
    for (size_t piece = large_.ends[node]; piece < large_.ends[node + 1]; ++piece) {
        const int sign = large_.pieces[piece].sign < 0 ? -1 : 1;
        if (piece > large_.ends[node] && large_.key(piece) == large_.key(piece - 1) &&
            large_.pieces[piece].sign == large_.pieces[piece - 1].sign)
            continue;
        moves_.cut_to(0);
        regions_.add_moves(large_.key(piece).words, sign < 0 ? 1 : 0, moves_, meter_);
        for (size_t move = 0, count = moves_.size(); move < count; ++move) {
            const size_t first = moves_.ends[move];
            const bool is_split = moves_.ends[move + 1] == first + 1 &&
                                  regions_.split_further(moves_.key(first).words, moves_);
            begin_node(node, piece, kNoIndex);
            add_pieces(is_split ? moves_.size() - 1 : move,
                       is_split && moves_.pieces[first].sign < 0 ? sign : -sign);
            end_node();
        }
    }
    for (size_t index = 0; index < nodes_[node].forms; ++index) {
        const Form form = forms_of(node)[index];
        if (index > 0 && form == forms_of(node)[index - 1]) continue;
        for (u32 i = 0; i < forms_.option_count(form, 0); ++i) {
            begin_node(node, kNoIndex, index);
            new_small_.push_back(forms_.negate(forms_.option(form, 0, i)));
            end_node();
        }
    }
}

// Searching.

std::optional<bool> SumSearcher::known(size_t node) {
    if (large_.ends[node] == large_.ends[node + 1]) {
        if (const std::optional<bool> told = form_sums_.left_wins(forms_of(node))) return told;
    }
    const auto entry = crew_.table().find(key_of(node), nodes_[node].hash);
    return entry ? std::optional(entry->data != 0) : std::nullopt;
}

bool SumSearcher::wins(size_t node, size_t depth) {
    if (const std::optional<bool> told = known(node)) return *told;
    if (large_.ends[node] == large_.ends[node + 1] && nodes_[node].forms == 2)
        return !forms_.less_or_equal(forms_of(node)[0], forms_.negate(forms_of(node)[1]));
    if (positions_ == last_position_) throw AllowanceSpent();
    if (depth >= kLongestPlay) throw RegionsFail();
    crew_.keep_up(meter_);
    meter_.count_positions();
    const u64 began = positions_++;
    if (positions_ % kPositionsBetweenSteering == 0) steer();
    const bool has_sign = crew_.is_running() && depth < kDeepestSignOfSums;
    if (has_sign) crew_.put_up(nodes_[node].hash, Crew::Sign::Elsewhere);
    const size_t nodes = nodes_.size();
    const size_t candidates = candidates_.size();
    const std::optional<bool> told = by_outcome_classes(node, depth);
    const bool is_won = told ? *told : has_winning_move(node, depth);
    cut_to(nodes);
    candidates_.resize(candidates);
    const auto work = static_cast<u8>(std::min<int>(std::bit_width(positions_ - began), 31));
    crew_.table().update(key_of(node), nodes_[node].hash, [&](const TranspositionTable::Entry*) {
        return TranspositionTable::Entry{is_won ? 1U : 0U, 0, work};
    });
    if (has_sign) crew_.take_down(nodes_[node].hash);
    return is_won;
}

// The sum is cut in two: its largest region, and all else. If Left cannot win either by moving
// first, she loses. If she wins one, and Right cannot win the other, she wins.
std::optional<bool> SumSearcher::by_outcome_classes(size_t node, size_t depth) {
    size_t largest = large_.ends[node];
    u32 others = 0;
    if (largest == large_.ends[node + 1] || !tuning_.look_ahead) return {};
    for (size_t piece = largest + 1; piece < large_.ends[node + 1]; ++piece) {
        others += std::min(large_.pieces[piece].cells, large_.pieces[largest].cells);
        if (large_.pieces[piece].cells > large_.pieces[largest].cells) largest = piece;
    }
    for (const Form form : forms_of(node)) others += std::bit_width(form_sums_.size(form));
    if (others == 0) return {};
    const auto player_wins = [&](int player, bool in_largest) -> std::optional<bool> {
        begin_node(in_largest ? kNoIndex : node, largest, kNoIndex);
        const Piece piece = large_.pieces[largest];
        if (in_largest)
            new_large_.push_back({large_.key(largest).words, {piece.cells, -piece.sign}});
        for (Large& large : new_large_) large.piece.sign *= player == 0 ? -1 : 1;
        for (Form& form : new_small_) form = player == 0 ? forms_.negate(form) : form;
        end_node();
        if (in_largest && others < kLeastRest) return known(nodes_.size() - 1);
        return wins(nodes_.size() - 1, depth + 1);
    };
    const bool left_wins_rest = player_wins(0, false).value();
    if (!left_wins_rest && player_wins(0, true) == false) return false;
    if (player_wins(1, false) == false && player_wins(0, true) == true) return true;
    if (left_wins_rest && player_wins(1, true) == false) return true;
    return {};
}

// For the player who has moved to it, and is Right there.
int SumSearcher::rank_of(size_t node) {
    int rank = 0;
    for (size_t i = large_.ends[node]; i < large_.ends[node + 1]; ++i)
        rank += rank_of_region(regions_, large_.key(i).words, large_.pieces[i]);
    for (const Form form : forms_of(node)) {
        rank += kPerLead * form_sums_.lead(form) +
                kPerDoubling * static_cast<int>(std::bit_width(form_sums_.size(form)));
    }
    return rank;
}

bool SumSearcher::has_winning_move(size_t node, size_t depth) {
    const size_t first_child = nodes_.size();
    add_children(node);
    const size_t first = candidates_.size();
    for (size_t child = first_child; child < nodes_.size(); ++child) {
        const std::optional<bool> told = tuning_.table_cuts ? known(child) : std::nullopt;
        if (told == false) return true;
        if (!told) candidates_.push_back({0, static_cast<u32>(child)});
    }
    for (size_t i = first; tuning_.ordering && i < candidates_.size(); ++i)
        candidates_[i].rank = rank_of(candidates_[i].node);
    std::sort(candidates_.begin() + first, candidates_.end(), [](Candidate a, Candidate b) {
        return a.rank != b.rank ? a.rank > b.rank : a.node < b.node;
    });
    // A move that another thread is at work on comes again at the end, unless it is the first.
    for (size_t i = first, end = candidates_.size(); i < candidates_.size(); ++i) {
        const Candidate candidate = candidates_[i];
        if (crew_.is_running() && i > first) {
            if (const std::optional<bool> told = known(node)) return *told;
            if (i < end && crew_.sign_at(nodes_[candidate.node].hash) != Crew::Sign::None) {
                candidates_.push_back(candidate);
                continue;
            }
        }
        if (!wins(candidate.node, depth + 1)) return true;
    }
    return false;
}

void SumSearcher::steer() {
    if (!tuning_.region_values) return;
    const u64 work = meter_.spent() - work_before_;
    if (kPartsOfWork * work_on_forms_ < work && most_small_cells_ < tuning_.small_cells) {
        most_valued_cells_ = std::max(most_valued_cells_, ++most_small_cells_);
    } else if (kPartsOfWork * work_on_forms_ > work + work / 2 &&
               most_small_cells_ > kFewestSmallCells) {
        --most_small_cells_;
    }
}

}  // namespace whowins::solve::regions
