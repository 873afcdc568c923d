#include "solve/misere/quotient.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "solve/misere/losing_sums.hpp"

namespace whowins::solve::misere {
namespace {

struct TooManyElements {};

// An element is the set of the sums that make losses of it.
class QuotientMaker {
public:
    QuotientMaker(const HeapModel& model, Meter& meter)
        : model_(model), meter_(meter), losing_(meter) {}

    // It assumes that `found` has all the heaps before.
    void add_heap(HeapQuotient& found) {
        const i64 heap = std::ssize(found.heaps);
        if (const std::optional<u32> element = interpolated(heap, found)) {
            found.heaps.push_back(*element);
            return;
        }
        while (std::ssize(levels_) <= heap) add_level();
        found = quotient();
        options_.clear();
    }

private:
    // Calls visit(part, other) for what each move leaves. -1 is no heap.
    void each_move(i64 heap, FunctionRef<void(i64, i64)> visit) {
        for (const MoveFamily& family : model_.families) {
            if (!family.holds(heap)) continue;
            if (family.kind == MoveFamily::Kind::Wins) visit(-1, -1);
            for (i64 part = family.low.at(heap);
                 family.kind >= MoveFamily::Kind::Shrinks && part <= family.high.at(heap); ++part) {
                meter_.spend();
                visit(part,
                      family.kind == MoveFamily::Kind::Splits ? heap - family.removed - part : -1);
            }
        }
    }

    // A heap is the same element as an earlier one if it has moves to all the same elements, and no
    // other move from a loss to a loss. This is Plambeck and Siegel's mex interpolation.
    std::optional<u32> interpolated(i64 heap, const HeapQuotient& found) {
        while (std::ssize(options_) <= heap) {
            std::set<u32> elements;
            each_move(std::ssize(options_), [&](i64 part, i64 other) {
                const u32 first = part < 0 ? 0 : found.heaps[part];
                elements.insert(other < 0 ? first
                                          : found.product(first, found.words[found.heaps[other]]));
            });
            options_.emplace_back(elements.begin(), elements.end());
        }
        const std::vector<u32>& options = options_[heap];
        std::set<u32> tried;
        for (i64 earlier = heap - 1; earlier >= 0; --earlier) {
            const u32 element = found.heaps[earlier];
            meter_.spend(std::ssize(options));
            if (options_[earlier].empty() || !std::ranges::includes(options, options_[earlier]) ||
                !tried.insert(element).second)
                continue;
            const auto is_apart = [&](u32 option) {
                return losing_.sets().are_disjoint(elements_[element], elements_[option]);
            };
            if (std::ranges::all_of(options, is_apart)) return element;
        }
        return {};
    }

    void add_level() {
        std::vector<LosingSums::Leaves> moves;
        each_move(std::ssize(levels_), [&](i64 part, i64 other) {
            const u32 first = part < 0 ? 0 : levels_[part];
            const u32 second = other < 0 ? 0 : levels_[other];
            moves.push_back({std::min(first, second), std::max(first, second)});
        });
        std::sort(moves.begin(), moves.end());
        moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
        // Heaps with the same moves are the same game, and one with none is no heap.
        const auto [known, is_new] = level_by_moves_.try_emplace(moves);
        if (is_new && !moves.empty()) known->second = losing_.add_size(std::move(moves));
        levels_.push_back(known->second);
    }

    HeapQuotient quotient() {
        HeapQuotient made;
        elements_ = {losing_.losses()};
        index_ = {{losing_.losses(), 0}};
        for (size_t heap = 0; heap < levels_.size(); ++heap) {
            const SumSet image = times_heap(losing_.losses(), heap);
            if (!index_.contains(image)) add_generator(heap, made);
            made.heaps.push_back(index_.at(image));
        }
        for (const i64 generator : made.generators) {
            std::vector<u32>& row = made.times.emplace_back();
            for (const SumSet element : elements_)
                row.push_back(index_.at(times_heap(element, generator)));
        }
        made.is_loss.clear();
        for (const SumSet element : elements_)
            made.is_loss.push_back(losing_.sets().has_empty_sum(element));
        return made;
    }

    SumSet times_heap(SumSet element, size_t heap) {
        return levels_[heap] == 0 ? element : losing_.sets().with_heap(element, levels_[heap]);
    }

    // The elements stay in the order of their least words.
    void add_generator(size_t heap, HeapQuotient& made) {
        made.generators.push_back(static_cast<i64>(heap));
        for (HeapQuotient::Word& word : made.words) word.push_back(0);
        for (size_t i = 0; i < elements_.size(); ++i) {
            const SumSet product = times_heap(elements_[i], heap);
            if (!index_.try_emplace(product, elements_.size()).second) continue;
            if (elements_.size() == kMaxQuotientOrder) throw TooManyElements();
            elements_.push_back(product);
            made.words.push_back(made.words[i]);
            ++made.words.back().back();
        }
    }

    const HeapModel& model_;
    Meter& meter_;
    LosingSums losing_;
    std::vector<u32> levels_;  // By heap, up to the last that could not be interpolated.
    std::vector<std::vector<u32>> options_;  // By heap, the elements that its moves leave.
    std::map<std::vector<LosingSums::Leaves>, u32> level_by_moves_;
    std::vector<SumSet> elements_;
    std::unordered_map<SumSet, u32> index_;
};

std::optional<Period> closing_period(const PeriodTheorem& theorem, const std::vector<u32>& heaps,
                                     Meter& meter) {
    const std::string_view bytes(reinterpret_cast<const char*>(heaps.data()),
                                 heaps.size() * sizeof(u32));
    return theorem.proved_by(NarrowValues(bytes, sizeof(u32)), meter);
}

}  // namespace

u32 HeapQuotient::product(u32 element, const Word& word) const {
    for (size_t generator = 0; generator < word.size(); ++generator) {
        for (u32 i = 0; i < word[generator]; ++i) element = times[generator][element];
    }
    return element;
}

// Each word that a least word divides is a least word too. So any other word is divided by one of
// these, and they rewrite it.
std::vector<std::pair<HeapQuotient::Word, u32>> HeapQuotient::relations() const {
    const std::set<Word> least(words.begin(), words.end());
    std::vector<std::pair<Word, u32>> found;
    for (size_t generator = 0; generator < generators.size(); ++generator) {
        for (u32 element = 0; element < words.size(); ++element) {
            Word word = words[element];
            if (std::any_of(word.begin() + generator + 1, word.end(), std::identity())) break;
            ++word[generator];
            const auto has_least_divisor = [&](u32& count) {
                if (count == 0) return true;
                --count;
                const bool is_least = least.contains(word);
                ++count;
                return is_least;
            };
            if (!least.contains(word) && std::ranges::all_of(word, has_least_divisor))
                found.emplace_back(std::move(word), times[generator][element]);
        }
    }
    return found;
}

HeapModel misere_model(const Job& job, const Constants& constants, Meter& meter) {
    need(job.has_ints(1) && !job.program().partizan, "it is not an impartial game of one number");
    Program normal_play = job.analysed().state.empty() ? job.rules() : job.analysed();
    normal_play.stuck = Result::Loss;
    need(!normal_play.why_no_grundy() && normal_play.endings.empty(),
         "play can end before a player is stuck");
    for (const Move& move : normal_play.moves) {
        each_statement(move.body, [](const Statement& statement) {
            need(statement.kind != Statement::Kind::Finish, "a move can end the game");
        });
    }
    return find_heap_model(normal_play, normal_form(normal_play), constants, Goal::Grundy, meter);
}

HeapQuotient find_quotient(const HeapModel& model, i64 largest, u64 work, Meter& meter) {
    const std::optional<PeriodTheorem> theorem = PeriodTheorem::of(model, kForEver);
    HeapQuotient found;
    const auto stop = [&](std::string_view cause) {
        found.why_partial = fmt::format("with the heap {}, {}", found.heaps.size(), cause);
    };
    try {
        const Meter::Ration ration(meter, work);
        QuotientMaker maker(model, meter);
        while (!found.covers(largest) && !found.covers(kMaxQuotientHeap)) {
            maker.add_heap(found);
            if (theorem) found.period = closing_period(*theorem, found.heaps, meter);
        }
        if (!found.period) {
            found.why_partial = theorem ? "the heaps so far prove no period"
                                        : "no periodicity theorem covers the moves of this game";
        }
    } catch (const NoRepeat&) {
        stop(fmt::format(
            "it seems to grow without end: outcomes do not repeat within {} equal heaps",
            SumSets::kLongestSequence));
    } catch (const TooManyElements&) {
        stop(fmt::format("its order passes the limit of {}", show_count(kMaxQuotientOrder)));
    } catch (const TrialOver&) {
        meter.check();
        stop("it is still growing, perhaps without end, and the work allowed for it is spent");
    } catch (const LimitError& error) {
        stop(error.limit());
    }
    return found;
}

}  // namespace whowins::solve::misere
