#include "apps/survey/survey.hpp"

#include "apps/survey/agenda.hpp"

namespace whowins::apps::survey {
namespace {

// The time between saves doubles from the one to the other, so that the first rows show soon.
constexpr double kSecondsBeforeSave = 0.05;
constexpr double kSecondsBetweenSaves = 1;
constexpr double kSecondsBetweenNews = 0.1;
constexpr std::chrono::milliseconds kLongestWait{100};
constexpr u64 kGamesPerLookUp = 1024;

class Conductor {
public:
    Conductor(const Survey& survey, Store& store, Budget& budget)
        : survey_(survey),
          store_(store),
          budget_(budget),
          effort_(survey.plan.effort),
          advance_{static_cast<u64>(survey.family.size)} {
        effort_.bytes = bytes_for_workers(effort_);
    }

    void run(Workers& crew) {
        Agenda agenda([this] { return more_games(); }, crew.begin(survey_.plan), effort_);
        for (;;) {
            // First, so that the workers have something to do while rows are saved.
            while (const std::optional<Task> task = agenda.next()) crew.give(*task);
            if (agenda.is_idle()) return;
            keep_up();
            for (Reply& reply : crew.wait(kLongestWait)) {
                for (Row& row : agenda.hear(std::move(reply))) add(std::move(row));
            }
        }
    }

    void save() {
        if (unsaved_.empty()) return;
        store_.save(std::exchange(unsaved_, {}));
        seconds_to_save_ = std::min(2 * seconds_to_save_, kSecondsBetweenSaves);
        next_save_ = deadline_in(seconds_to_save_);
    }

    const Advance& advance() const { return advance_; }

private:
    std::vector<std::string> more_games() {
        std::vector<std::string> games;
        for (; games.empty() && listed_ < advance_.games; keep_up()) {
            const u64 count = std::min(kGamesPerLookUp, advance_.games - listed_);
            while (games.size() < count) games.push_back(survey_.family.next());
            listed_ += count;
            store_.drop_settled(games, effort_, survey_.retries);
            advance_.settled += count - games.size();
        }
        return games;
    }

    void add(Row row) {
        ++advance_.examined;
        if (survey_.on_row) survey_.on_row(row);
        unsaved_.push_back(std::move(row));
    }

    void keep_up() {
        budget_.check();
        if (Clock::now() > next_save_) save();
        if (!survey_.on_progress || Clock::now() < next_news_) return;
        next_news_ = deadline_in(kSecondsBetweenNews);
        survey_.on_progress(advance_);
    }

    const Survey& survey_;
    Store& store_;
    Budget& budget_;
    Effort effort_;
    Advance advance_;
    u64 listed_ = 0;
    std::vector<Row> unsaved_;
    double seconds_to_save_ = kSecondsBeforeSave;
    Clock::time_point next_save_ = deadline_in(kSecondsBeforeSave);
    Clock::time_point next_news_ = deadline_in(kSecondsBetweenNews);
};

}  // namespace

Advance conduct(const Survey& survey, Workers& crew, Store& store, Budget& budget) {
    Conductor conductor(survey, store, budget);
    try {
        conductor.run(crew);
    } catch (...) {
        conductor.save();
        throw;
    }
    conductor.save();
    return conductor.advance();
}

}  // namespace whowins::apps::survey
