#include "solve/general/form_maker.hpp"

#include <fmt/format.h>

#include "solve/engine/interpreted_game.hpp"
#include "solve/general/driver.hpp"

namespace whowins::solve {

bool uses_again(const Program& program) {
    bool found = false;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            found = found || statement.kind == Statement::Kind::Again;
        });
    }
    return found;
}

FormMaker::FormMaker(Job& job, const Constants& constants, CanonicalForms& forms)
    : job_(job),
      constants_(constants),
      forms_(forms),
      meter_(forms.meter()),
      tries_regions_(job.options().uses(Shortcut::Regions)),
      maker_(job) {
    if (job.partizan_element() != nullptr)
        elements_ = std::make_unique<FormMaker>(*job.partizan_element(), constants, forms);
}

std::optional<Form> FormMaker::form_of(const Position& position, u64 allowance) {
    try {
        if (elements_) return by_elements(position, allowance);
    } catch (const PlayError&) {
        elements_.reset();  // The memo words the error with the whole position.
    }
    try {
        if (const std::optional<regions::Sums> sums = regions_of(position))
            return by_regions(*sums, allowance);
    } catch (const regions::RegionsFail&) {
        job_.note("no-regions", "no regions: play is very long, or goes round a cycle");
        tries_regions_ = false;
        region_values_.reset();
    }
    return by_memo(position, allowance);
}

std::optional<Form> FormMaker::by_elements(const Position& position, u64 allowance) {
    job_.note("heap-lists", "each move touches one element of the list, so it is a sum");
    const Value& list = position.state[0];
    Form sum{};
    for (i64 i = 0; i < list.size(); ++i) {
        Position element{{list.element(i, job_.program().state[0])}};
        if (elements_->job_.program().state.size() > 1) element.state.emplace_back(i);
        const std::optional<Form> form = elements_->form_of(element, allowance);
        if (!form) return {};
        sum = forms_.add(sum, *form);
    }
    return sum;
}

// A position that is not one of the board in hand gets a board of its own.
std::optional<regions::Sums> FormMaker::regions_of(const Position& position) {
    const auto split = [&]() -> std::optional<regions::Sums> {
        regions::Sums sums(regions_->width());
        if (!regions_->split(position, sums, meter_)) return {};
        return sums;
    };
    if (!tries_regions_) return {};
    if (std::optional<regions::Sums> sums = regions_ ? split() : std::nullopt) return sums;
    const JobOptions& options = job_.options();
    try {
        regions_ = regions::find_regions(
            job_.program(), constants_, position, options.uses(Shortcut::Symmetry),
            options.uses(Shortcut::Colours) ? board::Colouring::Cells : board::Colouring::None,
            regions::kWorkOnRegions, meter_);
        region_values_.emplace(regions_, forms_, options.tuning_for(meter_.budget().threads()));
        for (const auto& [id, sentence] : regions_->facts) job_.note(id, sentence);
        return split();
    } catch (const Unproved& unproved) {
        job_.note("no-regions", "no regions: " + unproved.missing);
    }
    tries_regions_ = false;
    return {};
}

std::optional<Form> FormMaker::by_regions(const regions::Sums& sums, u64 allowance) {
    Form sum{};
    for (size_t piece = 0; piece < sums.pieces.size(); ++piece) {
        const std::optional<Form> form = region_values_->form_of(sums, piece, allowance);
        if (!form) return {};
        sum = forms_.add(sum, *form);
    }
    if (const int threads = region_values_->threads_used(); threads > 1)
        job_.note("threads", fmt::format("{} threads shared one table", threads));
    return sum;
}

std::optional<Form> FormMaker::by_memo(const Position& position, u64 allowance) {
    const std::string key = encode(job_.program(), position, meter_);
    std::optional<Form> form;
    const auto forget = [&] { finder_.reset(); };
    const auto find = [&] {
        if (!finder_) {
            game_ = maker_.make(constants_, meter_);
            finder_.emplace(*game_, forms_, meter_);
        }
        try {
            form = finder_->find(key, allowance);
        } catch (const CycleFound& cycle) {
            forget();
            refuse_cycle(job_.program(), *game_, cycle);
        } catch (...) {
            forget();
            throw;
        }
    };
    maker_.run(meter_, find, forget);
    return form;
}

}  // namespace whowins::solve
