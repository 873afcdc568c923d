#include "solve/engine/whole_sum.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/engine/turn_byte.hpp"

namespace whowins::solve {

WholeSum::Entry::Entry(Key entry) : bytes(entry) {
    for (size_t i = 0; i < std::min<size_t>(entry.size(), 8); ++i)
        head |= u64{static_cast<u8>(entry[i])} << (56 - 8 * i);
}

u32 WholeSum::number_of_entry(Key entry) {
    const auto [record, is_new] = numbers_.insert(entry, std::ssize(parts_));
    if (is_new) {
        if (parts_.size() == std::numeric_limits<u32>::max()) meter_.budget().out_of_memory();
        parts_.push_back({record});
    }
    return static_cast<u32>(numbers_.value(record));
}

u32 WholeSum::number_of(Key part) {
    const Key bare = without_turn(part, partizan_);
    entry_.resize(rt::kMaxWordBytes);
    char* out = entry_.data();
    rt::put_word(out, bare.size());
    entry_.resize(out - entry_.data());
    return number_of_entry(entry_ += bare);
}

// Valid until the next call.
Key WholeSum::key_of_entry(Key entry, int turn) {
    const char* in = entry.data();
    const u64 size = rt::take_word(in);
    return with_turn({in, size}, partizan_, turn, part_key_);
}

bool WholeSum::is_alive(u32 part) {
    if (parts_[part].life == Life::Unknown) {
        bool has_move = false;
        for (int turn = 0; turn < players() && !has_move; ++turn) {
            game_.expand(key_of_entry(entry_of(part), turn), [&](const KeyStep&) {
                has_move = true;
                return false;
            });
        }
        parts_[part].life = has_move ? Life::Alive : Life::Dead;
    }
    return parts_[part].life == Life::Alive;
}

// What each move leaves, without repeats, in an order that depends only on the game. Those that
// leave the fewest parts come first.
std::vector<std::vector<u32>> WholeSum::moves_of(u32 part, int turn) {
    std::vector<std::vector<u32>> moves;
    game_.expand(key_of_entry(entry_of(part), turn), [&](const KeyStep& step) {
        std::vector<u32>& left = moves.emplace_back();
        for (const rt::Bytes piece : parts_of(step)) left.push_back(number_of(key_of(piece)));
        return true;
    });
    const auto is_before = [&](u32 a, u32 b) { return entry_of(a) < entry_of(b); };
    for (std::vector<u32>& left : moves) {
        std::erase_if(left, [&](u32 piece) { return !is_alive(piece); });
        std::sort(left.begin(), left.end(), is_before);
    }
    std::sort(moves.begin(), moves.end(), [&](const auto& a, const auto& b) {
        meter_.spend();
        if (a.size() != b.size()) return a.size() < b.size();
        return std::ranges::lexicographical_compare(a, b, is_before);
    });
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    return moves;
}

void WholeSum::list_moves(u32 part) {
    if (parts_[part].listed) return;
    std::array<u64, 3> bounds = {moves_.size() - 1};
    for (int turn = 0; turn < players(); ++turn) {
        for (const std::vector<u32>& left : moves_of(part, turn)) {
            pieces_.append(left.data(), left.size());
            moves_.push_back(pieces_.size());
        }
        bounds[turn + 1] = moves_.size() - 1;
    }
    parts_[part].bounds = bounds;
    parts_[part].listed = true;
}

void WholeSum::refuse_cycles(u32 start) {
    struct Frame {
        u32 part;
        u64 next;  // An index into pieces_.
    };
    if (parts_[start].check == Check::Passed) return;
    Buffer<Frame> path;
    const auto enter = [&](u32 part) {
        meter_.count_positions();
        list_moves(part);
        parts_[part].check = Check::OnPath;
        path.push_back({part, moves_[parts_[part].bounds[0]]});
    };
    for (enter(start); !path.empty();) {
        meter_.spend();
        Part& here = parts_[path.back().part];
        if (path.back().next == moves_[here.bounds[players()]]) {
            here.check = Check::Passed;
            path.pop_back();
            continue;
        }
        const u32 piece = pieces_[path.back().next++];
        if (parts_[piece].check == Check::Due) {
            enter(piece);
        } else if (parts_[piece].check == Check::OnPath) {
            CycleFound cycle;
            for (const auto [part, next] : path) {
                if (part != piece && cycle.keys.empty()) continue;
                const int mover = next > moves_[parts_[part].bounds[1]] ? 1 : 0;
                cycle.keys.emplace_back(key_of_entry(entry_of(part), mover));
            }
            throw cycle;
        }
    }
}

std::string WholeSum::key_for(std::span<const std::string> parts) {
    std::vector<std::string> entries;
    for (const std::string& part : parts) {
        const u32 number = number_of(part);
        refuse_cycles(number);
        if (is_alive(number)) entries.emplace_back(entry_of(number));
    }
    std::sort(entries.begin(), entries.end());
    std::string key;
    with_turn(join(entries, ""), partizan_, parts.empty() ? 0 : turn_of(parts[0], partizan_), key);
    return key;
}

void WholeSum::read_entries(Key position) {
    entries_.clear();
    for (Key rest = without_turn(position, partizan_); !rest.empty();) {
        const char* in = rest.data();
        const u64 size = rt::take_word(in);
        entries_.emplace_back(rest.substr(0, in - rest.data() + size));
        rest.remove_prefix(entries_.back().bytes.size());
    }
}

// Merges what the move leaves with the entries that it does not touch.
Key WholeSum::key_after(size_t moved, u64 move, int turn) {
    next_.resize(0);
    if (partizan_) next_.push_back(turn_byte(1 - turn));
    size_t copied = 0;
    const auto copy_up_to = [&](size_t end) {
        if (copied >= end) return;
        const char* first = entries_[copied].bytes.data();
        const Key last = entries_[end - 1].bytes;
        next_.append(first, last.data() + last.size() - first);
        copied = end;
    };
    const auto copy_all_but_moved = [&](size_t end) {
        if (copied <= moved && moved < end) {
            copy_up_to(moved);
            copied = moved + 1;
        }
        copy_up_to(end);
    };
    for (u64 at = moves_[move]; at < moves_[move + 1]; ++at) {
        const Entry piece(entry_of(pieces_[at]));
        size_t place = copied;
        while (place < entries_.size() && entries_[place] < piece) ++place;
        copy_all_but_moved(place);
        next_.append(piece.bytes.data(), piece.bytes.size());
    }
    copy_all_but_moved(entries_.size());
    return {next_.data(), next_.size()};
}

Result WholeSum::expand(Key position, Visit visit) {
    const int turn = turn_of(position, partizan_);
    read_entries(position);
    // Moves in the large parts, which tend to sort last, win more often.
    for (size_t i = entries_.size(); i-- > 0;) {
        if (i > 0 && !(entries_[i - 1] < entries_[i])) continue;
        const u32 part = number_of_entry(entries_[i].bytes);
        list_moves(part);
        for (u64 move = parts_[part].bounds[turn]; move < parts_[part].bounds[turn + 1]; ++move) {
            meter_.spend(static_cast<i64>(position.size() / 8) + 1);
            const rt::Bytes next = bytes_of(key_after(i, move, turn));
            if (!visit({Result::Continue, false, 0, &next, 1})) return Result::Continue;
        }
    }
    return Result::Continue;
}

std::string WholeSum::show(Key position) {
    read_entries(position);
    std::vector<std::string> shown;
    shown.reserve(entries_.size());
    for (const Entry& entry : entries_)
        shown.push_back(game_.show(key_of_entry(entry.bytes, turn_of(position, partizan_))));
    return shown.empty() ? "nothing" : join(shown, " + ");
}

}  // namespace whowins::solve
