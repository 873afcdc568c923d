// The state of a game, cut into cells that each take few values.
//
// A list or a str that keeps its length is a row of places, and a set has a place for each number
// that it may hold. Anything else is one place. A place is a cell once it has two values, so what
// play never changes stays out of the key.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/eval/position.hpp"
#include "rules/lang/program.hpp"
#include "solve/board/symbolic.hpp"

namespace whowins::solve::board {

// The most places that a position may have.
inline constexpr size_t kMaxPlaces = 1024;

class CellLayout {
public:
    // With the values of this position alone. Throws Unproved if it has too many places.
    CellLayout(const Program& program, const Position& start);

    int cells() const { return static_cast<int>(values_.size()); }
    // In ascending order. A value's index is its code.
    const std::vector<Value>& values(int cell) const { return values_[cell]; }
    std::vector<int> arities() const;
    // -1 if the cell has no such value.
    int code_of(int cell, const Value& value) const;

    // Where each cell lies, if the state is drawn as rows: a list of lists as it is written, and
    // any other variable as one row. Rows and columns count from the first that has a cell.
    struct Spot {
        int row;
        int column;
    };
    std::vector<Spot> spots() const;

    // The value of the cell, as a diagram.
    Ref identity(int cell, Diagrams& diagrams) const;
    // The state in terms of its cells. It assumes that no cells were joined.
    std::vector<Symbolic> state(Symbolics& symbolics) const;

    // What a move, which is played where `played` holds, leaves in each cell; kNone for a cell that
    // it plainly leaves alone. It notes the values that the layout lacks.
    std::vector<Ref> follow(const std::vector<Symbolic>& before, const std::vector<Symbolic>& after,
                            Ref played, Symbolics& symbolics);
    // Takes the noted values in, and renumbers the cells. False if there were none. A number that
    // keeps growing is given kMaxValues values, and no more. Throws Unproved.
    bool widen();

    // The code of each cell, for the turn 0 if the layout takes turns; nothing if the position lies
    // outside the layout.
    std::optional<std::vector<int>> codes_of(const Position& position) const;
    std::vector<Value> state_of(const std::vector<int>& codes) const;

    // The cells of two values that lie at the same places of two collections of one type.
    using Twins = std::vector<std::pair<int, int>>;
    std::vector<Twins> twins() const;
    // With one cell for each pair. Its code is 1 or 2 if the first or the second has the code 1,
    // and otherwise 0. If it takes turns, those two colours are exchanged when the turn is 1.
    CellLayout joined(const Twins& twins, bool takes_turns) const;

    // What has become of a cell of the rules. The colour is 0 if it had no twin.
    struct Origin {
        int cell = 0;
        int colour = 0;
    };
    // Empty unless cells were joined.
    const std::vector<Origin>& origins() const { return origins_; }
    bool takes_turns() const { return takes_turns_; }

private:
    struct Place {
        enum class Kind : u8 { One, Row, Set };

        Kind kind = Kind::One;
        Type type;
        Value start;
        std::vector<Place> parts;
        i64 member = 0;  // For a part of a set.
        // These are for Kind::One.
        std::vector<Value> values;
        int cell = -1;
        int growths = 0;
        // What follow() has noted.
        std::vector<Value> lacking;
        bool changes_length = false;
    };

    Place place_for(const Value& start, const Type& type);
    void count_place();
    Symbolic value_of(const Place& place, Symbolics& symbolics) const;
    void follow(Place& place, const Symbolic& before, const Symbolic& after, Ref played,
                Symbolics& symbolics, std::vector<Ref>& left);
    bool widen(Place& place, const std::string& name, std::vector<Place*>& cells);
    void extend_range(Place& place, const Value& least, const Value& greatest);
    bool read(const Place& place, const Value& value, std::vector<int>& codes) const;
    static void add_twins(const Place& first, const Place& second, Twins& twins);
    Value write(const Place& place, const std::vector<int>& codes) const;

    std::vector<Place> state_;
    std::vector<std::string> names_;
    size_t places_ = 0;
    size_t following_ = 0;  // The variable that follow() is at.
    std::vector<std::vector<Value>> values_;
    std::vector<Origin> origins_;
    bool takes_turns_ = false;
};

}  // namespace whowins::solve::board
