// Values for free inputs that are numbers: all of them, from the smallest up, and large ones at
// random.
#pragma once

#include <optional>
#include <random>

#include "laws/guess/literals.hpp"
#include "laws/guess/shaped_starts.hpp"

namespace whowins::laws {

// What keeps the inputs of a family from being listed, in a clause; nothing if they can be.
std::optional<std::string> why_no_starts(const Family& family);

// Orders points from the smallest.
bool is_smaller(const Point& a, const Point& b);
// The greatest magnitude of a number in it, or length of a collection.
i64 size_of(const Point& point);

// Those that differ from the point in one int, by up to `distance`.
std::vector<Point> points_around(const Family& family, const Point& point, i64 distance);

class Starts {
public:
    // It keeps the reference to the Family.
    Starts(const Family& family, const Literals& literals, Starter& starter);

    // Nothing once there are no more.
    std::optional<Point> next();
    // One whose ints are up to `scale`.
    Point random(i64 scale);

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
    i64 below(i64 bound) { return static_cast<i64>(random_() % static_cast<u64>(bound)); }

    std::vector<Axis> axes_;
    int radius_ = 0;
    std::vector<std::vector<u64>> shell_;  // The indices that are left of it, the next one last.
    std::mt19937_64 random_;
};

}  // namespace whowins::laws
