#include "solve/plan/engine_choice.hpp"

namespace whowins {

Technique first_technique(const JobOptions& options) {
    return options.wants_search()                ? Technique::Search
           : options.method == Method::Backtrack ? Technique::Backtrack
           : options.method == Method::Table     ? Technique::BottomUp
                                                 : Technique::Memo;
}

std::unique_ptr<Engine> make_plain_engine(Technique technique, ByteGame& game, Terms terms,
                                          Meter& meter) {
    const auto make = technique == Technique::Backtrack ? make_backtracker
                      : technique == Technique::Memo    ? make_memo_search
                                                        : make_bottom_up;
    return make(game, terms, meter);
}

}  // namespace whowins
