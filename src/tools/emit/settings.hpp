// The constants of a program. Each is written as soon as all that it reads is there, and only if it
// is needed.
#pragma once

#include "rules/lang/reads.hpp"
#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {

class Settings {
public:
    // `also_read` is what is read apart from the moves, the endings, the starts and the outputs.
    Settings(Writer& writer, const std::vector<ExprPtr>& also_read);

    // The constant has been given its value.
    void give(const Expr& constant) { done_.insert(place_of(constant)); }
    void write_those_ready();
    // What `fill` gives and writes is there only until it returns. Without `tests`, the conditions
    // that become ready are passed over, since they have been tested before.
    void within_loop(bool tests, Fill fill);

    // Comes just before the form.
    void prepare_for_play();

    // Whether the form needs bounds on the starts. They are declared, and then grown by each start.
    bool has_hull() const;
    void declare_hull();
    void grow_hull();

    // The value of the game, from those of its parts. `turn` is that of the player to move.
    ExprPtr value_of(const std::vector<Part>& parts, const ExprPtr& turn, const Solution& solution);

private:
    size_t place_of(const Expr& constant) const;
    bool is_ready(const Setting& setting) const;
    void write(const Setting& setting);
    void write_index(const Setting& setting);
    void each_part(const std::vector<Part>& parts, FunctionRef<void(const Next&)> visit);

    Writer& writer_;
    Script& script_;
    std::vector<ExprPtr> also_read_;
    Reads in_play_;
    Reads needed_;
    std::set<size_t> done_;  // Among the script's settings.
    bool tests_ = true;
};

}  // namespace whowins::tools::emit
