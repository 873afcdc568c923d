#include "solve/general/search.hpp"

#include <fmt/format.h>

#include "analysis/unproved.hpp"

#include "base/text.hpp"
#include "solve/board/board_engines.hpp"
#include "solve/board/description.hpp"
#include "solve/board/threat_tables.hpp"
#include "solve/engine/rationed_game.hpp"
#include "solve/general/driver.hpp"
#include "solve/general/forecast.hpp"
#include "solve/regions/board_parts.hpp"
#include "solve/regions/region_engines.hpp"
#include "solve/search/search_engine.hpp"
#include "solve/search/space_table.hpp"

namespace whowins::solve {
namespace {

// How many moves the brief stages may make.
constexpr i64 kOpeningMoves = 1500;
// Among many games, native code is soon there and a Board would have to be made for each.
constexpr i64 kOpeningMovesAmongMany = 300'000;
constexpr i64 kTrialMoves = 2'000'000;
// A trial this long can pay for compiling.
constexpr std::chrono::seconds kLongTrial{1};
constexpr i64 kRecheckMoves = 2'000'000;
// The allowances for making a Board: about a fifth of a second, and a second and a half.
constexpr i64 kLittleWork = 20'000'000;
constexpr i64 kMuchWork = 150'000'000;

}  // namespace

Search::Search(Job& job, const Constants& constants, Goal goal, const Demand& demand, Meter& meter)
    : job_(job),
      options_(job.options()),
      constants_(constants),
      convention_{goal, job.program().stuck},
      threads_(demand.threads),
      opening_moves_(demand.is_one_of_many ? kOpeningMovesAmongMany : kOpeningMoves),
      is_watched_(options_.uses(Shortcut::Forecast) && demand.starts.size() == 1),
      meter_(meter),
      maker_(job),
      stage_(options_.wants_search() ? Stage::Opening : Stage::Plain),
      driver_(options_.wants_search() ? Technique::Memo : first_technique(options_),
              goal == Goal::Outcome && !job.program().splits, [this](Technique technique) {
                  return regions_ ? make_region_engine()
                         : board_ ? make_board_engine()
                                  : make_stage_engine(technique);
              }) {}

MethodUsed Search::method() const {
    return {options_.method == Method::Reference ? Technique::Reference : driver_.technique(),
            maker_.is_native() && !is_packed()};
}

void Search::enter(Stage stage) {
    stage_ = stage;
    driver_.turn_to(is_loopy()                ? Technique::Retrograde
                    : stage == Stage::Regions ? Technique::RegionSearch
                    : stage == Stage::Board   ? Technique::BoardSearch
                    : is_general()            ? Technique::Search
                                              : Technique::Memo);
    if (stage != Stage::Board) board_.reset();
    if (stage != Stage::Regions) regions_.reset();
}

std::optional<i64> Search::value(Parts parts) {
    // A search that will be cut off soon has no time to set anything up.
    is_brief_ = meter_.deadline() != Clock::time_point::max() &&
                meter_.deadline() - Clock::now() < kLongTrial;
    if (stage_ == Stage::Opening && options_.eager) leave_opening(parts.front());
    // Even the few moves of the opening are slow then.
    if (stage_ == Stage::Opening && !is_brief_ && opening_moves_ == kOpeningMoves &&
        !parts.empty() && regions::ends_moves_with_walk(job_.program()) &&
        !try_regions(parts.front(), kMuchWork))
        has_left_regions_ = true;
    for (;;) {
        try {
            const i64 value = run(parts);
            // The error belonged to this question, so later ones must not end in it.
            if (stage_ == Stage::Recheck) {
                stage_ = Stage::Plain;
                ration_ = kMaxInt;
            }
            return value;
        } catch (const RationSpent&) {
            if (stage_ == Stage::Recheck) throw PlayError(error_.value());
            if (stage_ == Stage::Opening) {
                leave_opening(parts.front());
            } else if (!try_regions(parts.front(), kMuchWork)) {
                try_board(parts.front(), kMuchWork, Stage::General);
            }
        } catch (const regions::RegionsFail&) {
            job_.note("no-regions", "no regions: play goes round, or a form passes a limit");
            has_left_regions_ = true;
            leave_opening(parts.front());
        } catch (const board::BoardFault&) {
            job_.note("left-board",
                      "play left the packed positions, or met an error, so the rules took over");
            enter(Stage::General);
        } catch (const CycleFound& cycle) {
            // A cycle among sorted or packed positions is not one that the user could follow, so
            // the memo has to find one for the message.
            if (!board_ && !sorts_keys())
                refuse_cycle(job_.program(), *maker_.make(constants_, meter_), cycle);
            enter(Stage::Plain);
        } catch (const PlayError& error) {
            if (is_loopy() || !(board_ || is_general())) throw;
            error_ = error;
            enter(Stage::Recheck);
        }
    }
}

i64 Search::run(Parts parts) {
    i64 value = 0;
    const auto work = [&] {
        driver_.run([&](Engine& engine) {
            try {
                value = engine.value(key_for(parts));
                note_search(engine);
            } catch (...) {
                note_search(engine);
                throw;
            }
        });
    };
    if (is_packed()) {
        work();
    } else {
        maker_.run(
            meter_, work, [&] { driver_.forget(); },
            is_brief_ ? Job::Outlook::Brief : Job::Outlook::Unknown);
    }
    return value;
}

void Search::leave_opening(const Position& start) {
    if (try_regions(start, kLittleWork)) return;
    try_board(start, kLittleWork, Stage::Trial);
    if (options_.uses(Shortcut::Symmetry) && !job_.needs_whole_sum()) look_for_symmetries();
}

// Rules that declare a symmetry keep their state as it is written.
void Search::look_for_symmetries() {
    const Program& rules = job_.rules();
    interchangeable_ = find_interchangeable(rules);
    if (board_) return;
    for (const Move& symmetry : rules.symmetries) {
        const bool is_proved = std::ranges::all_of(
            changed_by(symmetry), [&](int slot) { return interchangeable_.covers(slot); });
        job_.note(
            is_proved ? "declared-symmetry" : "no-symmetry",
            is_proved
                ? fmt::format(
                      "what the symmetry {} changes is proved interchangeable, so keys are sorted",
                      quote(symmetry.name))
                : fmt::format("the symmetry {} is not used, as it is not proved from the rules",
                              quote(symmetry.name)));
    }
}

// An impartial board that is no grid has its parts found as a Board, with more of its symmetries.
bool Search::try_regions(const Position& start, i64 work) {
    const Program& program = job_.program();
    if (has_left_regions_ || is_loopy() || job_.needs_whole_sum() ||
        !options_.uses(Shortcut::Boards) || !options_.uses(Shortcut::Regions) ||
        !options_.uses(Shortcut::Parts) || !regions::is_plain_normal_play(program))
        return false;
    try {
        std::shared_ptr<const regions::Regions> found =
            regions::find_regions(program, constants_, start, options_.uses(Shortcut::Symmetry),
                                  colouring(), work, meter_);
        has_left_regions_ = true;
        need(found->partizan || (found->is_uniform && found->surely_ends),
             "the moves differ from place to place, or may go round");
        need(regions::falls_apart(*found, start, meter_), "a few random games did not fall apart");
        regions_ = std::move(found);
    } catch (const Unproved& unproved) {
        job_.note("no-regions", "no regions: " + unproved.missing);
        return false;
    } catch (const MemoryError&) {
        job_.note("no-regions", "no regions: they do not fit in memory");
        return false;
    }
    enter(Stage::Regions);
    for (const auto& [id, sentence] : regions_->facts) job_.note(id, sentence);
    if (regions_->partizan && options_.uses(Shortcut::RegionValues))
        job_.note("region-values", "small regions are replaced by their canonical forms");
    return true;
}

void Search::try_board(const Position& start, i64 work, Stage if_too_much) {
    enter(Stage::General);
    std::string missing;
    try {
        if (!options_.uses(Shortcut::Boards)) throw Unproved{"it is switched off"};
        board_ =
            board::make_board(job_.program(), constants_, start, convention_,
                              {options_.uses(Shortcut::Symmetry), options_.uses(Shortcut::Parts),
                               options_.uses(Shortcut::DeadCells),
                               options_.uses(Shortcut::LookAhead), work, colouring()},
                              meter_);
        enter(Stage::Board);
        for (const auto& [id, sentence] : board::describe(*board_)) job_.note(id, sentence);
        return;
    } catch (const Unproved& unproved) {
        missing = unproved.missing;
    } catch (const board::TooMuchWork&) {
        stage_ = if_too_much;
        if (stage_ != Stage::General) return;
        missing = "the rules are too long to be written out move by move";
    } catch (const MemoryError&) {
        missing = "its tables do not fit in memory";
    } catch (const LengthError&) {
        missing = "a list is too long";
    }
    job_.note("no-boards", "no packed board: " + missing);
}

board::Colouring Search::colouring() const {
    if (!options_.uses(Shortcut::Colours)) return board::Colouring::None;
    return convention_.goal == Goal::Grundy ? board::Colouring::Cells
                                            : board::Colouring::CellsAndTurns;
}

Tuning Search::tuning() const {
    Tuning tuning = options_.tuning_for(stage_ == Stage::Trial ? 1 : threads_);
    if (is_loopy()) tuning.look_ahead = tuning.ordering = false;
    return tuning;
}

std::shared_ptr<Engine> Search::make_region_engine() {
    const regions::RegionGame game{[shared = regions_] { return shared; }, job_.program()};
    return regions_->partizan
               ? regions::make_sum_search(game, tuning(), meter_)
               : regions::make_nimber_search(game, convention_.goal, tuning(), meter_);
}

std::shared_ptr<Engine> Search::make_board_engine() {
    const board::BoardGame setting{board_, job_.program(), constants_,
                                   options_.vector_words() >= 4};
    const SpaceMaker make_space = [setting, tuning = tuning()](Meter& meter) {
        return board::make_board_space(setting, tuning, meter);
    };
    const u64 room = std::min(meter_.budget().room() / 2, options_.tuning.table_bytes);
    if (is_loopy()) return make_space_table(make_space(meter_), convention_, meter_);
    if (board_->has_parts()) {
        const auto parts = [setting] {
            return regions::make_board_parts(setting.board, setting.vectors);
        };
        return regions::make_nimber_search({parts, job_.program()}, convention_.goal, tuning(),
                                           meter_);
    }
    if (options_.uses(Shortcut::Threats) && tuning().alpha_beta && tuning().look_ahead &&
        board::ThreatTables::suits(*board_)) {
        job_.note("threats",
                  "play ends in a winning line or a draw, so threats force moves, and an entry is "
                  "one word");
        return board::make_threat_search(setting, tuning(), meter_);
    }
    if (!options_.uses(Shortcut::Dense) || !board::fits_dense_grundy(*board_, room))
        return make_search(make_space, convention_, tuning(), meter_);
    job_.note("key-array", "the keys are short, so each has its own place in an array");
    return board::make_dense_grundy(setting, tuning(), meter_);
}

// It may be called from any thread.
std::shared_ptr<ByteGame> Search::make_game(Meter& meter) {
    std::shared_ptr<ByteGame> game = maker_.make(constants_, meter);
    if (is_watched_) game = with_forecast(std::move(game), job_.program(), constants_, meter);
    if (job_.needs_whole_sum()) {
        const auto sum = std::make_shared<SumOfParts>(std::move(game), job_.program(), meter);
        game = {sum, &sum->whole};
    } else if (sorts_keys()) {
        game = with_sorted_keys(std::move(game), {job_.program(), interchangeable_});
    }
    if (ration_ == kMaxInt) return game;
    return std::make_shared<RationedGame>(std::move(game), ration_);
}

std::shared_ptr<Engine> Search::make_stage_engine(Technique technique) {
    ration_ = stage_ == Stage::Opening && !is_brief_ ? opening_moves_
              : stage_ == Stage::Trial               ? kTrialMoves
              : stage_ == Stage::Recheck             ? kRecheckMoves
                                                     : kMaxInt;
    if (job_.needs_whole_sum())
        sum_ =
            std::make_unique<SumOfParts>(maker_.make(constants_, meter_), job_.program(), meter_);
    return make_engine(
        technique, [this](Meter& meter) { return make_game(meter); }, convention_, tuning(),
        meter_);
}

void Search::note_search(const Engine& engine) {
    const Technique technique = driver_.technique();
    if (technique != Technique::Search && technique != Technique::BoardSearch &&
        technique != Technique::RegionSearch)
        return;
    const auto& search = static_cast<const SearchEngine&>(engine);
    if (search.threads_used() > 1)
        job_.note("threads", fmt::format("{} threads shared one table", search.threads_used()));
    if (search.has_forgotten())
        job_.note("full-table",
                  "the table was full and forgot positions; a larger --memory would save time");
}

std::string Search::key_for(Parts parts) {
    if (sum_) {
        std::vector<std::string> keys;
        for (const Position& part : parts) keys.push_back(encode(job_.program(), part, meter_));
        return sum_->whole.key_for(keys);
    }
    std::string key = encode(job_.program(), parts.front(), meter_);
    if (sorts_keys()) KeySorter(job_.program(), interchangeable_).sort(std::string(key), key);
    return key;
}

// Whatever stops it will stop value() too, which knows what to do.
std::optional<size_t> Search::find_best(Parts parts) {
    try {
        if (Engine* engine = driver_.engine()) engine->find_best(key_for(parts));
    } catch (const RationSpent&) {
        return {};
    } catch (const board::BoardFault&) {
        return {};
    } catch (const regions::RegionsFail&) {
        return {};
    } catch (const CycleFound&) {
        return {};
    } catch (const PlayError&) {
        return {};
    }
    return {};
}

std::optional<i64> Search::known(Parts parts) {
    if (driver_.engine() == nullptr) return {};
    try {
        return driver_.engine()->known(key_for(parts));
    } catch (const board::BoardFault&) {
        return {};
    }
}

std::optional<i64> Search::distance(Parts parts) {
    if (driver_.engine() == nullptr || !driver_.has_distances()) return {};
    return driver_.engine()->distance(key_for(parts));
}

}  // namespace whowins::solve
