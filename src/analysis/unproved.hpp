#pragma once

#include <concepts>
#include <optional>
#include <string>

#include "base/layers.hpp"

namespace whowins::analysis {

// Thrown by an analysis that cannot prove a fact that its shortcut needs.
struct Unproved {
    std::string missing;  // A clause, such as "the state is not one number".
};

inline void need(bool holds, const char* missing) {
    if (!holds) throw Unproved{missing};
}

// What an analysis has found, or else why it has not.
template <class Found>
class Attempt {
public:
    explicit Attempt(Unproved unproved) : unproved_(std::move(unproved)) {}
    template <std::invocable Analyse>
    explicit Attempt(const Analyse& analyse) {
        try {
            found_ = analyse();
        } catch (const Unproved& unproved) {
            unproved_ = unproved;
        }
    }

    // Throws Unproved.
    const Found& get() const {
        if (!found_) throw Unproved(unproved_);
        return *found_;
    }
    const Found* if_any() const { return found_ ? &*found_ : nullptr; }

private:
    std::optional<Found> found_;
    Unproved unproved_;
};

// What --stats says. Programs read the id, which for the use of a shortcut is that shortcut's name.
struct Fact {
    std::string id;
    std::string sentence;

    bool operator==(const Fact&) const = default;
};

}  // namespace whowins::analysis
