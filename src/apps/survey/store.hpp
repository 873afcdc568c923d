// The database of a survey, in version 1 of the schema that docs/survey.md describes.
#pragma once

#include "apps/survey/database.hpp"
#include "apps/survey/plan.hpp"

namespace whowins::apps::survey {

// The one row of the table `survey`. All but the subject is about the latest run.
struct Heading {
    Subject subject;
    std::string family;  // The words of the command line.
    i64 bound = kDefaultBound;
    std::optional<double> seconds = {};
    bool is_finished = false;
};

struct Tally {
    std::array<u64, kStatusNames.size()> games = {};  // By Status.
    u64 cut_short = 0;  // Those that ran out of time or memory, of any status.
};

// It throws as Database does.
class Store {
public:
    Store(std::string path, Access access, Budget& budget, Notify notify = {});

    // Nothing in a new file.
    const std::optional<Heading>& heading() const { return heading_; }
    // Throws InputError if the file is about another Subject.
    void set_heading(const Heading& heading);

    // Drops the games whose rows this effort would not change. With `retries`, only a proof or a
    // broken `require` settles a row.
    void drop_settled(std::vector<std::string>& games, const Effort& effort, bool retries);
    void save(const std::vector<Row>& rows);

    Tally tally();
    // In the order of their names. A survey can write to the file meanwhile.
    void each_row(FunctionRef<void(const Row&)> hear);

private:
    std::optional<Row> find(const std::string& game);

    Database database_;
    std::optional<Heading> heading_;
};

}  // namespace whowins::apps::survey
