#include "solve/declared_symmetry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "engine/engine.hpp"
#include "engine/interpreted_game.hpp"
#include "engine/rationed_game.hpp"

namespace whowins {
namespace {

// Of a larger group, only some images are looked at. Any of them is as good as the position.
constexpr size_t kMostImages = 64;
constexpr int kTestGames = 8;
constexpr size_t kLongestTestGame = 100;
constexpr i64 kMovesOfTestGame = 3000;

Program images_program(Program program) {
    program.endings.clear();
    program.moves = std::exchange(program.symmetries, {});
    for (Move& move : program.moves) move.body.emplace_back().kind = Statement::Kind::Again;
    return program;
}

JobOptions images_options(const JobOptions& given) {
    JobOptions options;
    options.method = Method::Memo;
    options.toolchain = given.toolchain;
    for (size_t i = 0; i < kShortcutNames.size(); ++i)
        options.without.insert(static_cast<Shortcut>(i));
    if (given.uses(Shortcut::Native)) options.without.erase(Shortcut::Native);
    return options;
}

// The least of the images that no symmetry takes out of. So `xs = sorted(xs)` gives the sorted
// list.
class Images {
public:
    explicit Images(ByteGame& images) : images_(images) {}

    const std::string& least(Key position) {
        found_.resize(kMostImages);
        found_[0] = position;
        size_t count = 1;
        size_t first_kept = 1;
        for (size_t done = 0; done < count; ++done) {
            images_.expand(found_[done], [&](const KeyStep& step) {
                const Key image = key_of(step.parts[0]);
                const size_t at =
                    std::find(found_.data(), found_.data() + count, image) - found_.data();
                if (at == 0) first_kept = 0;
                if (at == count && count < kMostImages) found_[count++] = image;
                return true;
            });
        }
        return *std::min_element(found_.data() + std::min(first_kept, count - 1),
                                 found_.data() + count);
    }

private:
    ByteGame& images_;
    std::vector<std::string> found_;
};

class SymmetricGame final : public ByteGame {
public:
    SymmetricGame(std::shared_ptr<ByteGame> game, std::shared_ptr<ByteGame> images)
        : game_(std::move(game)), owned_(std::move(images)), images_(*owned_) {}

    Result expand(Key position, Visit visit) override {
        return game_->expand(position, [&](KeyStep step) {
            keys_.resize(std::max<size_t>(keys_.size(), step.count));
            parts_.clear();
            for (const rt::Bytes part : parts_of(step))
                parts_.push_back(bytes_of(keys_[parts_.size()] = images_.least(key_of(part))));
            step.parts = parts_.data();
            return visit(step);
        });
    }
    std::string show(Key position) override { return game_->show(position); }

private:
    std::shared_ptr<ByteGame> game_;
    std::shared_ptr<ByteGame> owned_;
    Images images_;
    std::vector<std::string> keys_;
    std::vector<rt::Bytes> parts_;
};

// All that a position offers, whatever the moves are called.
std::set<std::string> offers_of(ByteGame& game, Key position) {
    std::set<std::string> offers;
    const Result ending = game.expand(position, [&](const KeyStep& step) {
        std::vector<std::string> parts;
        for (const rt::Bytes part : parts_of(step)) parts.emplace_back(key_of(part));
        std::sort(parts.begin(), parts.end());
        offers.insert(fmt::format("{} {} {} {}", static_cast<int>(step.result), step.again,
                                  step.score, join(parts, "")));
        return true;
    });
    offers.insert(std::to_string(static_cast<int>(ending)));
    return offers;
}

bool have_same_moves(std::shared_ptr<ByteGame> game, Key a, Key b) {
    try {
        i64 ration = kMovesOfTestGame;
        RationedGame rationed(std::move(game), ration);
        return offers_of(rationed, a) == offers_of(rationed, b);
    } catch (const RationSpent&) {
        return false;
    } catch (const PlayError&) {
        return false;
    }
}

std::string describe(const Job& job, i64 value) {
    if (job.goal() == Goal::Outcome)
        return fmt::format("is a {}", job.verdict_of(value).outcome_name());
    return fmt::format("has the {} {}", job.goal() == Goal::Score ? "score" : "Grundy value",
                       value);
}

// It stops at a move that raises an error; the search will report that if it has to.
std::vector<std::string> random_game(ByteGame& game, std::string position,
                                     std::minstd_rand& random) {
    std::vector<std::string> passed;
    for (u64 seen = 1; seen > 0 && passed.size() < kLongestTestGame;) {
        passed.push_back(position);
        seen = 0;
        try {
            game.expand(passed.back(), [&](const KeyStep& step) {
                for (const rt::Bytes part : parts_of(step)) {
                    if (random() % ++seen == 0) position = key_of(part);
                }
                return seen < kMovesOfTestGame;
            });
        } catch (const PlayError&) {
            break;
        }
    }
    return passed;
}

// Values positions by the plain solver, until its ration is spent.
class SmallPositions {
public:
    SmallPositions(std::shared_ptr<ByteGame> game, Terms terms, Meter& meter)
        : game_(std::move(game), ration_), engine_(make_bottom_up(game_, terms, meter)) {}

    std::optional<i64> value(Key position) {
        try {
            if (engine_) return engine_->value(position);
        } catch (const RationSpent&) {
            engine_.reset();
        } catch (const CycleFound&) {
            engine_.reset();
        } catch (const PlayError&) {
            engine_.reset();
        }
        return {};
    }

private:
    i64 ration_ = kMovesOfTestGame;
    RationedGame game_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace

DeclaredSymmetry::DeclaredSymmetry(Job& job, const Constants& constants, const Position& start,
                                   Meter& meter)
    : job_(job),
      constants_(constants),
      meter_(meter),
      images_(images_program(job.program()), images_options(job.options()), job.budget()),
      maker_(images_),
      own_images_(maker_.make(constants, meter)) {
    test(start);
}

void DeclaredSymmetry::compile() {
    maker_.run(meter_, [] {}, [] {}, Job::Outlook::Long);
}

std::shared_ptr<ByteGame> DeclaredSymmetry::applied_to(std::shared_ptr<ByteGame> game,
                                                       Meter& meter) const {
    return std::make_shared<SymmetricGame>(std::move(game), maker_.make(constants_, meter));
}

std::string DeclaredSymmetry::least_image(Key position) {
    return Images(*own_images_).least(position);
}

void DeclaredSymmetry::test(const Position& start) {
    const Program& program = job_.program();
    const std::shared_ptr<ByteGame> game = GameMaker(job_).make(constants_, meter_);
    const std::shared_ptr<ByteGame> symmetric = applied_to(game, meter_);
    Interpreter interpreter(program, constants_, meter_);
    std::optional<SmallPositions> small;
    const auto compare = [&](const Move& symmetry, const std::string& position,
                             const std::string& image) {
        const std::optional<i64> value = small->value(position);
        const std::optional<i64> other = small->value(image);
        if (value && other && value != other) {
            InputError error(
                fmt::format("the symmetry {} does not hold", quote(interpreter.move_name())),
                "correct it or leave it out; whowins finds most symmetries itself",
                program.source->place(symmetry.body.front().span));
            error.add_note(fmt::format("{} {}", game->show(position), describe(job_, *value)));
            error.add_note(fmt::format("{} {}", game->show(image), describe(job_, *other)));
            throw InputError(error);
        }
        const bool same_moves = have_same_moves(symmetric, position, image);
        keeps_moves_ = keeps_moves_ && same_moves;
        if (same_moves || (value && other)) ++tested_;
    };
    std::minstd_rand random;
    for (int round = 0; round < kTestGames; ++round) {
        const std::vector<std::string> passed =
            random_game(*game, encode(program, start, meter_), random);
        small.emplace(game, Terms{job_.goal(), program.stuck}, meter_);
        for (auto position = passed.rbegin(); position != passed.rend(); ++position) {
            for (const Move& symmetry : program.symmetries) {
                size_t images = 0;
                interpreter.each_image(symmetry, decode(program, *position), [&](const Step& step) {
                    const std::string image = encode(program, step.parts[0], meter_);
                    if (image != *position) compare(symmetry, *position, image);
                    return ++images < kMostImages;
                });
            }
        }
    }
}

}  // namespace whowins
