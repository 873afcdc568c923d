// Values for the free inputs: all of them, from the smallest up, and large ones at random.
#pragma once

#include <optional>
#include <random>

#include "laws/guess/literals.hpp"

namespace whowins::laws {

// A value for each free input. It may break a `require` line.
using Point = std::vector<Value>;

// What keeps the inputs of a family from being listed, in a clause; nothing if they can be.
std::optional<std::string> why_no_starts(const Family& family);

// Orders points from the smallest.
bool is_smaller(const Point& a, const Point& b);
// The greatest magnitude of a number in it, or length of a collection.
i64 size_of(const Point& point);

class Starts {
public:
    // It keeps the reference to the Family.
    Starts(const Family& family, const Literals& literals, Starter& starter);

    // Nothing once there are no more.
    std::optional<Point> next();
    // One whose ints are up to `scale`, and whose collections grow with `step`.
    Point random(i64 scale, int step);
    // Those that differ from it in one int, by up to `distance`.
    std::vector<Point> around(const Point& point, i64 distance) const;

    bool has_collections() const;

private:
    struct Axis {
        Type type;
        bool is_wide = false;  // State, among params.
        i64 origin = 0;
        u64 done = 0;  // How many of its values earlier shells have.
    };

    void find_origin(const Literals& literals, Starter& starter);
    void make_shell();
    u64 count_within(const Axis& axis, int radius) const;
    Value value_at(const Axis& axis, u64 index) const;
    Value random_collection(Type type, int step);
    i64 below(i64 bound) { return static_cast<i64>(random_() % static_cast<u64>(bound)); }

    std::vector<Axis> axes_;
    std::u32string alphabet_;
    int radius_ = 0;
    std::vector<std::vector<u64>> shell_;  // The indices that are left of it, the next one last.
    std::mt19937_64 random_;
};

}  // namespace whowins::laws
