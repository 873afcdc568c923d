#include "tools/certify/certify.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/answers/open_game.hpp"
#include "tools/certify/proofs.hpp"
#include "verify/value_text.hpp"
#include "verify/verify.hpp"

namespace whowins::tools::certify {
namespace {

verify::ClaimedValue claim_of(const Verdict& verdict) {
    return {verdict.grundy  ? Goal::Grundy
            : verdict.score ? Goal::Score
                            : Goal::Outcome,
            verdict.number()};
}

class Certifier {
public:
    Certifier(std::span<const GivenGame> given, const Verdict& verdict, u64 positions)
        : positions_(positions), open_(given, true), games_(open_.games()) {
        heading_.claim = claim_of(verdict);
        for (const auto& [job, inputs] : given) add(*job, *inputs, games_[tables_.size()]);
    }

    void add(const Job& job, const Inputs& inputs, const GameInPlay& played) {
        tables_.push_back({&job.program(), played.constants, played.start});
        heading_.misere = job.options().misere;
        heading_.turn = std::max(heading_.turn, played.start->turn);

        const Source& source = *job.rules().source;
        verify::StatedGame& game = heading_.games.emplace_back();
        game.name = source.name().substr(source.name().rfind('/') + 1);
        game.rules = to_utf8(source.text());
        for (const auto& [input, value] : inputs.fixed) {
            if (input == nullptr) continue;
            const Type& type = job.rules().find_input(input->name)->target->type;
            game.inputs.emplace_back(input->name, verify::value_text(value, type));
        }
    }

    // Where the parts have Grundy values, their table is as a rule far smaller than a strategy for
    // all of them together.
    Certified run() {
        const auto has_values = [](const GameInPlay& game) {
            return game.job->goal() == Goal::Grundy;
        };
        if (heading_.claim.goal == Goal::Grundy) return by_values();
        if (std::ranges::all_of(games_, has_values)) {
            if (std::optional<Certified> certified = try_values()) return std::move(*certified);
        }

        try {
            return by_strategy(open_.analyst(), true);
        } catch (const verify::GoesRound&) {
            open_.analyst().need_progress();
            return by_strategy(open_.analyst(), false);
        }
    }

private:
    using Write = FunctionRef<std::string(verify::Referee&, Allowance&)>;

    Certified by_values() {
        return checked(true, [&](verify::Referee& referee, Allowance& allowance) {
            return value_entries(referee, games_, allowance);
        });
    }

    std::optional<Certified> try_values() {
        try {
            return by_values();
        } catch (const TooLarge&) {
            return {};
        } catch (const PlayError&) {
            return {};  // A cycle, or an error that a strategy may steer clear of.
        }
    }

    Certified by_strategy(Analyst& analyst, bool reuse) {
        return checked(false, [&](verify::Referee& referee, Allowance& allowance) {
            return strategy_entries(referee, analyst, heading_.claim, reuse, allowance);
        });
    }

    Certified checked(bool by_values, Write write) {
        heading_.by_values = by_values;
        std::string text = heading_text(heading_);
        {
            Allowance writing(positions_, games_);
            verify::Referee referee(tables_, writing.meter());
            text += write(referee, writing);
        }
        text += verify::checksum_line(text);
        if (text.size() > verify::kMaxCertificateBytes)
            throw TooLarge(show_bytes(verify::kMaxCertificateBytes));
        Allowance checking(positions_, games_);
        const u64 positions = verify::verify_certificate(text, checking.meter()).positions;
        return {std::move(text), by_values, positions};
    }

    u64 positions_;
    verify::Heading heading_;
    OpenGame open_;
    std::span<const GameInPlay> games_;
    std::vector<verify::Table> tables_;
};

}  // namespace

Certified certify(std::span<const GivenGame> games, const Verdict& verdict, u64 positions) {
    return Certifier(games, verdict, positions).run();
}

}  // namespace whowins::tools::certify
