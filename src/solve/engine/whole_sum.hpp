// A game that splits, seen as a game that does not: a position is all the parts on the table.
// Misère play needs this, since the value of a sum does not follow from those of its parts. It is
// also the plain twin of canonical forms.
//
//   key     | turn, in a partizan game | entry | entry | ...
//   entry   | length: a word of runtime/codec.hpp | a part's key, without its turn |
//
// The entries are sorted, and parts in which nobody can move are dropped, so that equal sums meet.
// A key means the same to every WholeSum of the same game.
#pragma once

#include <array>

#include "rules/lang/program.hpp"
#include "solve/engine/position_table.hpp"

namespace whowins::solve {

// After it has thrown, it is good for nothing more.
class WholeSum final : public ByteGame {
public:
    WholeSum(ByteGame& parts, const Program& program, Meter& meter)
        : game_(parts), partizan_(program.partizan), meter_(meter), numbers_(meter) {}

    // The turn is that of the first part. A part that comes back can make sums grow for ever, so
    // this follows the moves of both players from each part, and throws CycleFound, with keys of
    // the parts' ByteGame, if one does.
    std::string key_for(std::span<const std::string> parts);

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override;

private:
    enum class Life : u8 { Unknown, Dead, Alive };
    enum class Check : u8 { Due, OnPath, Passed };

    struct Part {
        PositionTable::Record record = 0;
        // The moves of player p are moves_[bounds[p]..bounds[p + 1]], once it is listed.
        std::array<u64, 3> bounds = {};
        bool listed = false;
        Life life = Life::Unknown;
        Check check = Check::Due;
    };

    // An entry, which compares quickly.
    struct Entry {
        explicit Entry(Key entry);
        bool operator<(const Entry& other) const {
            return head != other.head ? head < other.head : bytes < other.bytes;
        }

        u64 head = 0;  // Its first 8 bytes.
        Key bytes;
    };

    int players() const { return partizan_ ? 2 : 1; }
    u32 number_of_entry(Key entry);
    u32 number_of(Key part);
    Key entry_of(u32 part) const { return numbers_.key(parts_[part].record); }
    Key key_of_entry(Key entry, int turn);
    bool is_alive(u32 part);
    std::vector<std::vector<u32>> moves_of(u32 part, int turn);
    void list_moves(u32 part);
    void refuse_cycles(u32 start);
    void read_entries(Key position);
    Key key_after(size_t moved, u64 move, int turn);

    ByteGame& game_;
    bool partizan_;
    Meter& meter_;
    PositionTable numbers_;  // From entries to indices into parts_.
    Buffer<Part> parts_;
    // Move m leaves the parts pieces_[moves_[m]..moves_[m + 1]], in the order of their entries.
    Buffer<u64> moves_{1};
    Buffer<u32> pieces_;

    std::vector<Entry> entries_;  // Of the position in hand.
    std::string entry_;
    std::string part_key_;
    Buffer<char> next_;
};

}  // namespace whowins::solve
